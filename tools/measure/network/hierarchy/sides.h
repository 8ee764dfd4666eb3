/* A slow host or a narrow link needs less than its fair share of an uplink. So it is never late in a tournament, and
 * may land on the wrong side, as any link may through noise. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_SIDES_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_SIDES_H

#include "measure/network/hierarchy/search.h"

/* Crowds each uplink with so many flows that any flow through it is late, and moves across it the links whose traffic
 * with their supposed neighbours then is. */
void correct_sides(search *s);

#endif
