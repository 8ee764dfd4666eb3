/* Finds the torus that the hosts lie in. */
#ifndef MEASURE_NETWORK_HIERARCHY_TORUS_H
#define MEASURE_NETWORK_HIERARCHY_TORUS_H

#include "measure/network/hierarchy/embedding.h"

/* The smallest that explains the latencies, or NO_LATTICE. */
lattice find_torus(embedding *e);

#endif
