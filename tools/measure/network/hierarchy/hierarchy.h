/* Finds which hosts share a switch, and what each link carries, from timing alone. docs/measure.md has the method. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_HIERARCHY_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_HIERARCHY_H

#include "measure/network/hierarchy/lattice.h"
#include "measure/network/hierarchy/prober.h"
#include "measure/network/hierarchy/tree.h"

typedef struct {
    network_tree tree;
    bool cut_short; /* by the time limit, so groups may be missing */
    bool is_noisy;
    lattice lattice; /* if there is one, the tree is one mesh */
} hierarchy;

/* There must be two hosts or more. Free the tree's `at` and the lattice's `place`. */
hierarchy find_hierarchy(prober *network, double seconds);

#endif
