/* Further seeds for ranks that do not start together. */
#ifndef COLLSIM_SEARCH_SKEWED_SEEDS_H
#define COLLSIM_SEARCH_SKEWED_SEEDS_H

#include "search/search.h"

void skewed_seeds(search *s);

#endif
