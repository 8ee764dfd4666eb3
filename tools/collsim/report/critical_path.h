/* Where a run's time goes: along the chain of messages that ends with the last rank's return. */
#ifndef COLLSIM_REPORT_CRITICAL_PATH_H
#define COLLSIM_REPORT_CRITICAL_PATH_H

#include "report/trace.h"

typedef enum {
    IN_LATENCY, /* of the routes */
    IN_NETWORK, /* bytes between hosts, with their wait for shared links */
    IN_COPIES,  /* bytes inside hosts */
    IN_RANKS,   /* their own work: sending, receiving and arithmetic */
    COST_KINDS
} cost_kind;

typedef struct {
    double seconds[COST_KINDS]; /* they add up to the run's time */
    int messages, between_hosts;
    double network_bytes, copied_bytes;
} critical_path;

critical_path critical_path_of(const trace *t);

#endif
