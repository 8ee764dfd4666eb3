/* The cost model: plays a schedule as a request and an MPI library would, on an approximate network. */
#ifndef COLL_ESTIMATE_REPLAY_H
#define COLL_ESTIMATE_REPLAY_H

#include "estimate/network.h"
#include "schedule/schedule.h"

typedef struct {
    double time;         /* after the last rank enters; INFINITY once it passes the limit */
    int64_t work;        /* grows as the replay's own running time does */
    double solved_links; /* what a simulator would solve for, that shares links exactly at each change */
} replay_outcome;

/* The schedule holds all ranks. */
replay_outcome replay_schedule(const network_model *net, const schedule *s, double limit);

#endif
