/* Each function gives a figure's script (report/plot.h), or NULL if it would show nothing. */
#ifndef COLLSIM_REPORT_FIGURES_H
#define COLLSIM_REPORT_FIGURES_H

#include "report/links.h"
#include "report/overview.h"

/* The points share a rank count and go along the sizes, or else the other way round. */
GString *figure_times(const overview *d, stretch points);
GString *figure_losses(const overview *d, stretch points);

GString *figure_winners(const overview *d);

/* The runs that the report sets side by side. */
typedef struct {
    const char *label;
    const trace *trace;
    const GArray *links; /* link_load */
} exhibit;

GString *figure_timelines(const exhibit *runs, int count);
GString *figure_links(const exhibit *runs, int count);

#endif
