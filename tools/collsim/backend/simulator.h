/* The back end that simulates its trials with SimGrid. */
#ifndef COLLSIM_BACKEND_SIMULATOR_H
#define COLLSIM_BACKEND_SIMULATOR_H

#include "backend/backend.h"

backend_opener simulator_open;

/* The bytes that a simulation needs without any payload. */
int64_t simulator_base_memory(int ranks);

#endif
