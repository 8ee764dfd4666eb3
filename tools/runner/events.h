/* A record of libcoll's sends, receives, reductions and copies in one call. */
#ifndef COLLSIM_RUNNER_EVENTS_H
#define COLLSIM_RUNNER_EVENTS_H

#include "runtime/context.h"

/* Gives the list that events_observe fills: [rank, kind, peer, bytes, start_s, end_s], in the order of starting. */
json_t *events_start(double clock_at_start);
void events_observe(const coll_event *event);

#endif
