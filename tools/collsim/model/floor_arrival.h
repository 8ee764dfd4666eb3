/* The floor of a call whose ranks do not start together. */
#ifndef COLLSIM_MODEL_FLOOR_ARRIVAL_H
#define COLLSIM_MODEL_FLOOR_ARRIVAL_H

#include "measure/trial.h"
#include "model/fabric.h"

/* On the time after the last arrival, as a mean over the trial's draws. `together_s` is the floor without skew. */
double floor_with_arrivals(fabric *net, const call_shape *call, const trial *t, double together_s);

#endif
