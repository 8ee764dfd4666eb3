/* How to search each list of algorithms. A collective shares its table with its reverse. */
#ifndef COLLSIM_SEARCH_TABLES_H
#define COLLSIM_SEARCH_TABLES_H

#include "search/search.h"

extern const search_family allreduce_families[], barrier_families[];
extern const search_family rooted_sweep_families[]; /* bcast and reduce */
extern const search_family block_tree_families[];   /* scatter and gather */
extern const search_family one_phase_families[];    /* allgather and reduce-scatter */
extern const search_family route_families[];        /* alltoall */
extern const search_family prefix_families[];       /* scan and exscan */

#endif
