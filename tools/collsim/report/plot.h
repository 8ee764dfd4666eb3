/* Figures are gnuplot scripts. */
#ifndef COLLSIM_REPORT_PLOT_H
#define COLLSIM_REPORT_PLOT_H

#include <glib.h>
#include <stdbool.h>

/* Every file of a report has it, so that a later report knows what it may replace. */
#define REPORT_MARK "Made by collsim report"

#define INK "#1b1f24"
#define FAINT "#8a929c"

/* Starts a script for a figure of that many pixels. */
GString *plot_new(int width, int height);

/* Append a string that shows as typed, whatever it holds. The second is for a tic's label. */
void plot_text(GString *script, const char *text);
void plot_tic(GString *script, const char *axis, const char *label, double position);

/* Sets an axis from zero to `most` seconds, with tics in a fitting unit. */
void plot_time_axis(GString *script, const char *axis, double most);

/* Colours that differ for colour-blind readers too. They repeat after eight. */
const char *plot_colour(int index);

/* Runs the script and frees it. Gives an SVG document. */
char *plot_draw(GString *script, GError **error);

#endif
