/* The floor: a time that no algorithm can beat on this network. docs/measurement.md gives the argument. */
#ifndef COLLSIM_MODEL_FLOOR_H
#define COLLSIM_MODEL_FLOOR_H

#include "model/fabric.h"

/* Both give 0 where the network is not modelled exactly. */
double floor_of_allreduce(fabric *net, int64_t bytes);

/* `bytes` has, for each rank, what must reach the root. */
double floor_of_gather(fabric *net, int root, const int64_t *bytes);

#endif
