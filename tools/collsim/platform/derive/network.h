/* A machine's network, seen as a tree of groups with the hosts as its leaves. Private to platform/. */
#ifndef COLLSIM_PLATFORM_DERIVE_NETWORK_H
#define COLLSIM_PLATFORM_DERIVE_NETWORK_H

#include "platform/read/machine.h"
#include "platform/read/model.h"
#include "platform/read/wire.h"

#include <math.h>

typedef struct {
    int parent, first_child, next_sibling; /* -1 for none */
    wire uplink;                           /* its bandwidth may be INFINITY */
    const char *role;                      /* "host", "switch", "chassis" and so on */
    const shape *torus;                    /* if the group is one */
    double backbone;                       /* the bandwidth that all traffic in the group shares, or 0 */
    int cables;                            /* of the uplink, if a flow takes one by its destination; or 0 */
    bool is_meshed;                        /* each cable leads to one other such group */
    bool is_cluster;                       /* the top of one */
} network_node;

typedef struct {
    GArray *nodes; /* first the hosts, under their own numbers, then the groups */
    int host_count, root;
    wire loopback; /* of the first host */
} network;

network *network_new(const machine *m, GError **error);
void network_free(network *net);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(network, network_free)

static inline network_node *node_at(const network *net, int node)
{
    return &g_array_index(net->nodes, network_node, node);
}
int network_add_group(network *net, int parent, const char *role, wire uplink);

/* The links of a <route> or one of its kin, end to end. */
wire route_wire(const machine *m, const element *route_element);

/* The node after this one, depth first, or -1. Siblings go in the order of their first hosts. */
int network_next(const network *net, int node);

/* A cluster, or a host of a routed zone: a part of the tree whose inside is known without asking for routes. */
typedef struct {
    int top;                   /* its node */
    int first_host, last_host; /* that stand for it in routes */
    double depth;              /* the latency from the first host up to the top */
} unit;

/* Builds the tree inside each unit, and gives the units. */
GArray *network_add_units(network *net, const machine *m);
/* Builds the tree above the units from SimGrid's routes, and sets the root. */
bool network_join_units(network *net, const machine *m, const GArray *units, GError **error);

#endif
