/* Says in one line why a simulation died. */
#ifndef COLLSIM_BACKEND_FAILURE_FROM_EXIT_H
#define COLLSIM_BACKEND_FAILURE_FROM_EXIT_H

#include "measure/measurement.h"

/* From the process's wait status and what it printed. With `verbose`, that is also passed on. */
measurement failure_from_exit(int wait_status, int log_file, double timeout, bool verbose);

#endif
