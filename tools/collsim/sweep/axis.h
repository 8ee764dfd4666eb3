/* What --vary asks for: a figure, and the values to try. */
#ifndef COLLSIM_SWEEP_AXIS_H
#define COLLSIM_SWEEP_AXIS_H

#include "platform/write/vary.h"
#include "support/quantity.h"

enum { MOST_VALUES = 32 };

typedef struct {
    const char *name, *words;
    figure_editor *edit; /* NULL for the skew, which is no part of the platform */
    quantity_kind kind;
    bool takes_links;
} varied_figure;

typedef struct {
    const varied_figure *figure;
    char *links; /* NULL for all */
    bool by_factors;
    GArray *values; /* double, rising */
} axis;

bool axis_parse(const char *text, axis *a, GError **error);
void axis_clear(axis *a);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(axis, axis_clear)

/* As in "bandwidth of level 2". */
char *axis_words(const axis *a);

/* As it could be typed, to so many digits: "2x", "12.5GBps". */
char *axis_label(const axis *a, double value, int digits);

/* The same for a value of the figure itself, even if the axis has factors. */
char *figure_label(const varied_figure *f, double value, int digits);

#endif
