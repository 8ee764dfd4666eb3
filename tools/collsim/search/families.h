/* Seeds and neighbours for the families of algorithms that collectives share. */
#ifndef COLLSIM_SEARCH_FAMILIES_H
#define COLLSIM_SEARCH_FAMILIES_H

#include "search/search.h"

/* mixed_seeds.c and mixed_neighbours.c: plans of stages. */
void mixed_seeds(search *s);
void mixed_neighbours(search *s, const choice *around);
#define MIXED_FAMILY {"mixed", mixed_seeds, mixed_neighbours}

/* block_trees.c: trees that carry a block for each rank. */
void timed_tree_seeds(search *s); /* deadline and ripple, by turns */
void levels_seeds(search *s);
void levels_neighbours(search *s, const choice *around);
void spokes_seeds(search *s);

/* seeds.c: these serve whichever family's row names them. */
void gap_seeds(search *s);
void ripple_seeds(search *s);
void radix_seeds(search *s);
void radix_list_seeds(search *s);
void window_seeds(search *s);

/* pipelines.c: the same for families with segments. */
void segment_seeds(search *s);
void ring_seeds(search *s);
void host_tree_seeds(search *s); /* with `inner` too */
void striped_seeds(search *s);
void fitted_seeds(search *s);
void rank_tree_seeds(search *s);
void prefix_block_seeds(search *s);

#endif
