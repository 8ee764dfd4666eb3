/* Curves on logarithmic axes. Curves that coincide all stay visible, and the caption names them. */
#ifndef COLLSIM_REPORT_CHART_H
#define COLLSIM_REPORT_CHART_H

#include "report/page.h"

typedef enum { LEADING_CURVE, RIVAL_CURVE, BOUND_CURVE } curve_role;

typedef struct chart chart;

/* Its values are seconds, or else ratios. */
chart *chart_new(const char *x_title, const char *y_title, bool of_ratios);
void chart_free(chart *c);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(chart, chart_free)

/* Places come first, by rising x. It frees the label. */
void chart_add_place(chart *c, double x, char *label);

/* Each curve is followed by a value for each place. Neither a place nor a value at 0 is drawn. Rivals with the same
 * `colour` look alike in all charts. */
void chart_add_curve(chart *c, const char *label, curve_role role, int colour);
void chart_add_value(chart *c, double y, bool is_unchecked);

/* Does nothing if there is nothing to draw. */
void page_chart(page *p, const chart *c, const char *name, const char *caption);

#endif
