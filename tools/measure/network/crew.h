/* Rank 0 plans every experiment and sends each rank its tasks. The other ranks sleep until they get some. */
#ifndef COLLSIM_MEASURE_NETWORK_CREW_H
#define COLLSIM_MEASURE_NETWORK_CREW_H

#include "measure/network/task.h"

typedef struct {
    int from, to; /* ranks */
    double bytes;
    double seconds; /* the answer */
} rank_flow;

enum { MOST_HOSTS = 1 << 14 };

typedef struct crew crew;

/* On rank 0. Freeing it dismisses the other ranks. */
crew *crew_new(void);
void crew_free(crew *c);

/* On every other rank, until it is dismissed. */
void crew_serve(void);

/* Runs a task on `rank`, and its other half on `peer` if that is another rank. Gives its answer. */
double crew_ask(crew *c, task_kind kind, int rank, int peer, int64_t bytes, double seconds);

/* Starts all the flows at one instant. No two may have the same ranks. They should take about `expected` seconds. */
void crew_run_flows(crew *c, rank_flow *flows, int count, double expected);

#endif
