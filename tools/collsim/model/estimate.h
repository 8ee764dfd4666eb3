/* libcoll's cost model (estimate/play_schedule.h) on SimGrid's routes. */
#ifndef COLLSIM_MODEL_ESTIMATE_H
#define COLLSIM_MODEL_ESTIMATE_H

#include "measure/trial.h"
#include "model/fabric.h"
#include "schedule/schedule.h"

typedef struct {
    double time;   /* INFINITY once it passes the limit */
    double effort; /* roughly the wall seconds that SimGrid would take */
    int64_t work;  /* grows as the estimate's own running time does */
} estimate;

estimate estimate_schedule(fabric *net, const schedule *s, double limit);

/* The mean time after the last arrival, over the trial's draws. The effort is that of one. */
estimate estimate_with_arrivals(fabric *net, const schedule *s, const trial *t, double limit);

#endif
