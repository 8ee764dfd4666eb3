/* Finds the torus that the hosts lie in. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_TORUS_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_TORUS_H

#include "measure/network/hierarchy/embedding.h"

/* The smallest that explains the latencies, or NO_LATTICE. */
lattice find_torus(embedding *e);

#endif
