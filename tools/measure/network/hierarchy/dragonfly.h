/* Finds the dragonfly that the hosts lie in, if its routes are the fixed ones that SimGrid models. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_DRAGONFLY_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_DRAGONFLY_H

#include "measure/network/hierarchy/embedding.h"

/* The one with the fewest groups that explains the latencies, or NO_LATTICE. */
lattice find_dragonfly(embedding *e);

/* Times one link of each kind. The hosts' own rates must be known. */
void count_cables(search *s, lattice *dragonfly);

#endif
