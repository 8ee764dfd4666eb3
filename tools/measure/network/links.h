/* The hierarchy of the job's own network. */
#ifndef COLLSIM_MEASURE_NETWORK_LINKS_H
#define COLLSIM_MEASURE_NETWORK_LINKS_H

#include "measure/network/crew.h"
#include "measure/network/job.h"
#include "measure/network/output.h"

/* Gives the result's "hierarchy". `usual` gets two hosts that are as near and as ordinary as any. There must be two. */
json_t *measure_links(crew *c, const job *j, output *out, double seconds, int usual[2]);

#endif
