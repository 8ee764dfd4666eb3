/* Between recipes and the candidates of the search. */
#ifndef COLLSIM_SEARCH_RECIPE_NAMES_H
#define COLLSIM_SEARCH_RECIPE_NAMES_H

#include "search/search.h"
#include "search/sketch.h"

/* As search_try. */
double try_recipe(search *s, recipe r);

recipe recipe_of(const choice *chosen);

#endif
