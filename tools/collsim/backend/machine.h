/* The back end that races its trials on a real MPI. The cost model's questions still go to the simulator. */
#ifndef COLLSIM_BACKEND_MACHINE_H
#define COLLSIM_BACKEND_MACHINE_H

#include "backend/backend.h"

/* The setup has a `race`. A trial of fewer ranks than its job runs on the first of them. */
backend_opener machine_open;

#endif
