/* Figures are gnuplot scripts. */
#ifndef COLLSIM_REPORT_PLOT_H
#define COLLSIM_REPORT_PLOT_H

#include <glib.h>
#include <stdbool.h>

/* Every file of a report has it, so that a later report knows what it may replace. */
#define REPORT_MARK "Made by collsim report"

/* In a page, these follow its theme. */
#define INK "#1b1f24"
#define FAINT "#8a929c"
#define RULE "#e6e9ed"
#define PAPER "#ffffff"

/* Starts a script for a figure of that many pixels. */
GString *plot_new(int width, int height);

/* Append a string that shows as typed, whatever it holds. The second is for a tic's label. */
void plot_text(GString *script, const char *text);
void plot_tic(GString *script, const char *axis, const char *label, double position);

/* The text, or as much of its start as fits in so many letters. */
char *plot_shortened(const char *text, long letters);

/* Sets an x axis of so many pixels from zero to `most` seconds, with tics in a fitting unit. */
void plot_time_axis(GString *script, double most, int width);

/* In pixels from the top left. */
typedef struct {
    int left, top, width, height;
} plot_box;

/* Puts the next plot there, in a figure of that size. */
void plot_panel(GString *script, int width, int height, plot_box box);

/* Colours that differ for colour-blind readers too. They repeat after so many. */
enum { PLOT_COLOURS = 8 };
const char *plot_colour(int index);

/* For messages that stay inside the groups of a level (words/level_map.h). */
const char *plot_level_colour(int level);

/* Runs the script and frees it. Gives an SVG document. */
char *plot_draw(GString *script, GError **error);

/* Such a document as an element of a page, in which no other has the same `number`. */
char *plot_inline(const char *svg, int number);

#endif
