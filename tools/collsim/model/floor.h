/* The floor: a time that no algorithm can beat on this network. docs/measurement.md gives the argument. Both functions
 * give 0 where the network is not modelled exactly. */
#ifndef COLLSIM_MODEL_FLOOR_H
#define COLLSIM_MODEL_FLOOR_H

#include "model/fabric.h"
#include "schedule/collective.h"

/* For any collective, from what its descriptor says that each rank must hold. */
double floor_of_call(fabric *net, const call_shape *call);

/* For one in which every rank gets the reduction of all ranks' whole inputs. */
double floor_of_reducing_everywhere(fabric *net, const call_shape *call);

#endif
