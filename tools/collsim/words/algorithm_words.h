/* Says what a candidate does on one placement. The words come from its row in the catalog, its parameters, the
 * collective's descriptor and its tree or schedule, so a new algorithm has them at once. */
#ifndef COLLSIM_WORDS_ALGORITHM_WORDS_H
#define COLLSIM_WORDS_ALGORITHM_WORDS_H

#include "schedule/choice.h"
#include "words/level_map.h"

/* One or more sentences. */
char *algorithm_words(const char *name, const level_map *map, call_shape call);

#endif
