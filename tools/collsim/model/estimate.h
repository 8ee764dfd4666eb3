/* The cost model: plays a schedule as the executor and SMPI would, on an approximate network. */
#ifndef COLLSIM_MODEL_ESTIMATE_H
#define COLLSIM_MODEL_ESTIMATE_H

#include "core/schedule.h"
#include "model/fabric.h"

/* INFINITY once it passes `limit`. Adds to `work` a count that grows as its own running time does. */
double estimate_time(fabric *net, const schedule *s, double reduce_rate, double limit, int64_t *work);

#endif
