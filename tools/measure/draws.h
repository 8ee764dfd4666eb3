/* Makes one sample of the calls for a trial's draws of arrivals. Start from `(draw_tally){t}`. */
#ifndef COLLSIM_MEASURE_DRAWS_H
#define COLLSIM_MEASURE_DRAWS_H

#include "measure/measurement.h"
#include "measure/trial.h"

typedef struct {
    const trial *trial;
    int next; /* the draw that is due */
    sample sum;
} draw_tally;

/* Of one call, from the time after its start at which each rank returned. */
sample sample_of_returns(const trial *t, int draw, const double *finish_s);

/* Takes the call that was due. After the last draw it adds a sample to `m`, and starts again. */
void tally_add(draw_tally *tally, sample call, measurement *m);

/* If the call that is due takes longer, the sample passes the trial's cutoff. `bounds_s` has for each draw a time that
 * it cannot beat. */
double tally_allowance(const draw_tally *tally, const double *bounds_s);

#endif
