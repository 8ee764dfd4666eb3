/* Messages that share links, approximately as SimGrid shares them and many times faster.
 *
 * SimGrid solves for every flow's rate whenever one starts or ends. This revises the rates only at ticks, a few times
 * in the life of a typical flow, and with a few passes in place of an exact solution. */
#ifndef COLL_ESTIMATE_FLOWS_H
#define COLL_ESTIMATE_FLOWS_H

#include "estimate/network.h"

#include <stdint.h>

enum { NO_TICK = -1, REPORTED = -1 };

typedef struct {
    int message; /* or REPORTED, once its arrival is */
    const network_path *path, *back;
    double volume, left, rate;
    double since; /* when `left` was right */
} flow;

typedef struct {
    const network_model *net;
    VECTOR(flow) active;
    VECTOR(double) demand, load; /* by link: the flows' weights, and scratch */
    double next_tick;            /* or NO_TICK */
    int64_t work;                /* flows revised so far */
    void (*arrives)(void *user, int message, double time);
    void *user;
} flows;

/* True if the caller must now arrange a tick, at next_tick. */
bool flows_add(flows *f, int message, const network_path *path, const network_path *back, double volume, double now);
bool flows_tick(flows *f, double now);
void flows_free(flows *f);

#endif
