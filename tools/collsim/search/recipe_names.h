/* Between recipes and the candidates of the search. */
#ifndef COLLSIM_SEARCH_RECIPE_NAMES_H
#define COLLSIM_SEARCH_RECIPE_NAMES_H

#include "search/search.h"
#include "search/sketch.h"

/* Recipes that come to the same on this machine get the same name. NULL if it has too many stages. */
char *recipe_name(const search *s, recipe r);

recipe recipe_of(const choice *chosen);

#endif
