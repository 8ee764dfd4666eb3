/* The recipes that lie one change away from a mixed-radix recipe. */
#ifndef COLLSIM_SEARCH_RECIPES_H
#define COLLSIM_SEARCH_RECIPES_H

#include "search/radixes.h"
#include "search/search.h"
#include "search/sketch.h"

typedef VECTOR(recipe) recipe_list;

/* How many slices can start in different dimensions. */
int most_ports(const search *s);

/* For `awaited`: what the longest path holds, rounded up to a power of two. 0 if the data is too short for a limit. */
int usual_awaited(const search *s);
enum { AWAITED_STEP = 4 };

/* For `owners`: the ranks of such a host, or 0 if no host has more. */
int owners_like(const search *s, width_kind kind);

bool recipe_is_projected(const search *s, const recipe *r);

/* Whether the collective has a use for it, and it is within the search's limits. */
bool recipe_is_allowed(const search *s, const recipe *r);

/* These append recipes, of which not all are allowed: with other segments, and also with other stages or ports. */
void add_other_segments(const search *s, const recipe *around, recipe_list *nearby);
void add_nearby_recipes(const search *s, const recipe *around, recipe_list *nearby);

#endif
