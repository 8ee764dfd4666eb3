/* A line on the terminal that says how far long work has come. Without a terminal it prints nothing. */
#ifndef COLLSIM_SUPPORT_PROGRESS_H
#define COLLSIM_SUPPORT_PROGRESS_H

#include <glib.h>

/* `share` runs from 0 to 1. */
G_GNUC_PRINTF(2, 3) void progress_show(double share, const char *format, ...);
void progress_end(void);

#endif
