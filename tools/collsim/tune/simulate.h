/* A tuning's simulations. Their results are kept among its steps' files. */
#ifndef COLLSIM_TUNE_SIMULATE_H
#define COLLSIM_TUNE_SIMULATE_H

#include "tune/site.h"

/* Searches each contest as a study does, and adds what it finds to the entries. One that has no ranking yet gets it. */
bool simulate_search(const site *s, const contest_list *contests, GError **error);

/* Gives each name in the fields its `simulated_s`. */
bool simulate_fields(const site *s, const contest_list *contests, GError **error);

/* The built-in that is simulated in the library's place. */
const char *simulated_library(const site *s, const collective *which);

#endif
