/* The page of a sweep: where the winner changes along the swept figure, and what keeping the old one costs. */
#ifndef COLLSIM_REPORT_SWEEP_PAGE_H
#define COLLSIM_REPORT_SWEEP_PAGE_H

#include <glib.h>
#include <stdbool.h>

/* Gives the page's path. */
char *write_sweep_page(const char *dir, const char *folder, bool may_simulate, GError **error);

#endif
