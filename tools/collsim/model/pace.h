#ifndef COLLSIM_MODEL_PACE_H
#define COLLSIM_MODEL_PACE_H

#include "model/fabric.h"
#include "schedule/schedule.h"

/* About how soon each of many copies of a schedule could follow the one before, in a pipeline in which
 * `under_way` of them may be on one hop at a time. */
double pace_of_schedule(fabric *net, const schedule *s, double under_way);

#endif
