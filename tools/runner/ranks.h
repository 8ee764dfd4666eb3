/* The MPI program that every simulated rank runs: it times and checks one call. */
#ifndef COLLSIM_RUNNER_RANKS_H
#define COLLSIM_RUNNER_RANKS_H

#include "runner/job.h"

/* In place of an algorithm's name: times libcoll's one-off set-up. */
#define LIBCOLL_SETUP "(set-up)"

/* The outcome of a simulation that ended before its ranks did. */
json_t *ranks_stuck(void);

#endif
