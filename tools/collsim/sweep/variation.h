/* Gives the options of the study at any value of an axis. */
#ifndef COLLSIM_SWEEP_VARIATION_H
#define COLLSIM_SWEEP_VARIATION_H

#include "launch/scratch.h"
#include "study/options.h"
#include "sweep/axis.h"

typedef struct {
    const axis *axis;
    const study_options *given;
    study study;        /* as given */
    double least, most; /* of the figure as given; known after the first call of variation_at */
    scratch *scratch;
    GPtrArray *texts;
} variation;

/* The axis and the options outlive it. */
bool variation_begin(variation *v, const axis *a, const study_options *given, GError **error);
void variation_clear(variation *v);

/* The options point into `v` and `given`, so they are not to be cleared. They hold until the next call. */
bool variation_at(variation *v, double value, study_options *options, GError **error);

#endif
