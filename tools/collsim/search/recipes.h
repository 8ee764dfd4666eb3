/* The recipes that lie one change away from a mixed-radix recipe. */
#ifndef COLLSIM_SEARCH_RECIPES_H
#define COLLSIM_SEARCH_RECIPES_H

#include "search/search.h"
#include "search/sketch.h"

typedef VECTOR(recipe) recipe_list;

/* How many slices can start in different dimensions. */
int most_ports(const search *s);

/* Whether the collective has a use for it, and it is within the search's limits. */
bool recipe_is_allowed(const search *s, const recipe *r);

/* Appends those with other stages, segments or ports. Not all are allowed. */
void add_nearby_recipes(const search *s, const recipe *around, recipe_list *nearby);

#endif
