/* Floors from what ranks and hosts can do, whatever the links. Each is in seconds, without a margin. */
#ifndef COLLSIM_MODEL_FLOOR_RANKS_H
#define COLLSIM_MODEL_FLOOR_RANKS_H

#include "model/fabric.h"
#include "schedule/collective.h"

/* A rank handles one message at a time, so news spreads from the root, or gathers at it, only so fast. `hop` is the
 * quickest message between any two hosts. */
double floor_by_spreading(fabric *net, const call_shape *call, double hop);

/* All ranks together must apply the operator so often. */
double floor_by_arithmetic(const fabric *net, const call_shape *call);

/* The host with the most ranks. */
int fullest_host(const fabric *net);

/* At least the bytes a second that the host's ranks can pass to each other; INFINITY if nothing limits them. */
double copy_rate_of_host(fabric *net, int host);

#endif
