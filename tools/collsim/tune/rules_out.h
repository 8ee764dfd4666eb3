/* A tuning's bands as a rules file. */
#ifndef COLLSIM_TUNE_RULES_OUT_H
#define COLLSIM_TUNE_RULES_OUT_H

#include "tune/tuning.h"

char *tuning_rules_text(const tuning *t);

#endif
