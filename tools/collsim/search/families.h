/* Seeds and neighbours for the families of algorithms that collectives share. */
#ifndef COLLSIM_SEARCH_FAMILIES_H
#define COLLSIM_SEARCH_FAMILIES_H

#include "search/search.h"

/* mixed.c: plans of stages. */
void mixed_seeds(search *s);
void mixed_neighbours(search *s, const choice *around);
bool mixed_refine(search *s, const choice *around); /* doubles its segments while that pays */

/* trees.c: trees to or from a root. */
void timed_tree_seeds(search *s); /* deadline and ripple, by turns */
void levels_seeds(search *s);
void levels_neighbours(search *s, const choice *around);
void knomial_seeds(search *s);
void spokes_seeds(search *s);

#endif
