/* What messages and arithmetic cost, by size. Each function gives a member of the result, in about `seconds`. */
#ifndef COLLSIM_MEASURE_NETWORK_COSTS_H
#define COLLSIM_MEASURE_NETWORK_COSTS_H

#include "measure/network/crew.h"
#include "measure/network/job.h"
#include "measure/network/output.h"

json_t *measure_pair(crew *c, output *out, int from, int to, double seconds);
json_t *measure_arithmetic(crew *c, double seconds);

/* All the ranks of the host, two or more, pass messages round a ring at once. */
json_t *measure_memory(crew *c, const job_host *host, double seconds);

#endif
