/* SimGrid's network as the hosts in use see it. It asks SimGrid for routes, so it works only inside a station. */
#ifndef COLLSIM_MODEL_FABRIC_H
#define COLLSIM_MODEL_FABRIC_H

#include "base/memory.h"
#include "placement/placement.h"
#include "topology/layout.h"

enum { ENVELOPE_BYTES = 16 }; /* SMPI adds them to every message */

/* A value that changes with message size: from above `size`, it is base + per_byte * size. */
typedef struct {
    double size, base, per_byte;
} size_range;

typedef VECTOR(size_range) by_size;

typedef struct {
    double latency, bandwidth;
    double weight; /* its share of a busy link is in proportion to this */
    int count;
    int links[]; /* the shared ones only */
} route;

typedef struct {
    const layout *layout;
    const char **host_name; /* by layout node */
    VECTOR(int) hosts;      /* layout nodes, in the machine's order */
    bool exact;             /* the figures are SimGrid's own, so bounds drawn from them hold */
    by_size latency_factor, bandwidth_factor, send_overhead, blocking_send_overhead, receive_overhead;
    double eager_below, detached_below;
    double reverse_load; /* what a flow takes of the links of the route back */
    double window, weight_s;
    VECTOR(double) link_bandwidth;
    VECTOR(const char *) link_name;
    GHashTable *routes, *link_numbers;
} fabric;

/* What one message costs when it is alone. */
typedef struct {
    double send, receive; /* of the ranks' time */
    double latency;
    double volume; /* bytes at a link's nominal bandwidth */
    bool eager;    /* it travels before its receive is posted */
    bool detached; /* its send ends at once */
} message_cost;

fabric *fabric_new(const machine *m, const placement *p, const layout *where);
void fabric_free(fabric *net);

/* Whether it is cheap to look at the routes between all pairs of hosts. */
static inline bool fabric_is_small(const fabric *net) { return net->hosts.count <= 512; }

/* Looks all routes up if that is cheap, so that forked jobs find them ready. */
void fabric_preload(fabric *net);

/* Between layout nodes. */
const route *fabric_route(fabric *net, int from, int to);

message_cost fabric_message(const fabric *net, const route *way, double bytes);

double size_value(const by_size *ranges, double size, double below_first);

#endif
