/* The page of one study. */
#ifndef COLLSIM_REPORT_STUDY_PAGE_H
#define COLLSIM_REPORT_STUDY_PAGE_H

#include "report/overview.h"

/* `explained` may be NULL. Gives the page's path. */
char *write_study_page(overview *view, const point_summary *explained, const char *folder, GError **error);

#endif
