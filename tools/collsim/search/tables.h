/* How to search the lists of algorithms that collectives share. */
#ifndef COLLSIM_SEARCH_TABLES_H
#define COLLSIM_SEARCH_TABLES_H

#include "search/search.h"

extern const search_family rooted_sweep_families[]; /* rooted_sweep_algorithms */
extern const search_family block_tree_families[];   /* block_tree_algorithms */
extern const search_family one_phase_families[];    /* one_phase_algorithms */
extern const search_family route_families[];        /* those of patterns/routes/ */
extern const search_family prefix_families[];       /* prefix_algorithms */

#endif
