/* A machine as the cost model sees it. A study takes it from SimGrid's routes, and the drop-in from a topology. */
#ifndef COLL_ESTIMATE_NETWORK_H
#define COLL_ESTIMATE_NETWORK_H

#include "base/memory.h"
#include "estimate/locality.h"

#include <stdbool.h>

typedef struct network_path {
    double latency, bandwidth;
    double narrowest_link; /* its bandwidth, which the TCP window may keep a flow from reaching */
    double weight;         /* a flow's share of a busy link is in proportion to this */
    locality where;
    int count;
    const struct network_path *back; /* between the two hosts, which acknowledgements take */
    int links[];                     /* the shared ones only */
} network_path;

/* What one message costs when it is alone. */
typedef struct {
    double send, blocking_send, receive; /* of the ranks' time */
    double latency;
    double volume; /* bytes at a link's nominal bandwidth */
    bool eager;    /* it travels before its receive is posted */
    bool detached; /* its send ends at once */
} message_cost;

/* By link. It grows as paths are asked for. A rank's copies and a host's memory count as links. */
typedef VECTOR(double) link_bandwidths;

typedef struct {
    void *machine; /* the functions' first argument */
    const network_path *(*rank_path)(void *machine, int from, int to);
    message_cost (*message)(void *machine, const network_path *path, double bytes);
    double (*reduction)(void *machine, double bytes); /* seconds */
    const link_bandwidths *link_bandwidth;
    double reverse_load; /* what a flow takes of the links of the path back */
    double precision;    /* times this close are one instant */
} network_model;

#endif
