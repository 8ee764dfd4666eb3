/* The figures that are more than curves. Each is a figure_script (report/page.h). */
#ifndef COLLSIM_REPORT_FIGURES_H
#define COLLSIM_REPORT_FIGURES_H

#include "report/evidence.h"

enum { FULL_WIDTH = 1120 };

/* The runs that the report sets side by side. */
typedef struct {
    const exhibit *at;
    int count;
} exhibits;

GString *figure_winners(const void *of_overview, int width);
GString *figure_timelines(const void *of_exhibits, int width);
GString *figure_links(const void *of_exhibits, int width);

#endif
