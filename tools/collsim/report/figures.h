/* The figures that are more than curves. Each is a figure_script (report/page.h). */
#ifndef COLLSIM_REPORT_FIGURES_H
#define COLLSIM_REPORT_FIGURES_H

#include "report/traced_run.h"

enum { FULL_WIDTH = 1120 };

/* The runs that the report sets side by side. */
typedef struct {
    const traced_run *at;
    int count;
} traced_runs;

GString *figure_winners(const void *of_overview, int width);
GString *figure_timelines(const void *of_runs, int width);
GString *figure_links(const void *of_runs, int width);

#endif
