/* A tuning: the loop from measuring to rules. docs/tune.md gives the method. */
#ifndef COLLSIM_TUNE_TUNING_H
#define COLLSIM_TUNE_TUNING_H

#include "tune/state.h"

bool tuning_run(tuning *t, const tune_request *request, GError **error);
void tuning_clear(tuning *t);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tuning, tuning_clear)

#endif
