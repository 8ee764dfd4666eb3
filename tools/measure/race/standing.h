/* What noisy times say. They are compared by ratio, and by their medians, since a busy machine adds long tails. */
#ifndef COLLSIM_MEASURE_RACE_STANDING_H
#define COLLSIM_MEASURE_RACE_STANDING_H

#include "measure/measurement.h"

typedef struct {
    double time_s;
    double error; /* the standard error of its logarithm */
} standing;

/* It has at least one sample. */
standing standing_of(const measurement *m);

/* Whether `a` is the faster by more than so many standard errors. */
bool is_clearly_faster(standing a, standing b, double errors);

#endif
