/* `collsim tune`, from measuring to rules. docs/tune.md gives the method. */
#ifndef COLLSIM_TUNE_LOOP_H
#define COLLSIM_TUNE_LOOP_H

#include "tune/request.h"

bool tune(const tune_request *request, GError **error);

#endif
