/* Writes a tuning's rules and report, and prints its table. */
#ifndef COLLSIM_TUNE_CONCLUDE_H
#define COLLSIM_TUNE_CONCLUDE_H

#include "tune/tuning.h"

bool tuning_conclude(const tuning *t, GError **error);

#endif
