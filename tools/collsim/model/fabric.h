/* SimGrid's network as the hosts in use see it. It asks SimGrid for routes, so the platform must be loaded. */
#ifndef COLLSIM_MODEL_FABRIC_H
#define COLLSIM_MODEL_FABRIC_H

#include "base/map.h"
#include "estimate/network.h"
#include "placement/placement.h"
#include "simgrid/costs.h"
#include "topology/layout.h"

typedef struct {
    const layout *layout;
    const machine_costs *costs;
    const char **host_name; /* by layout node */
    VECTOR(int) hosts;      /* layout nodes, in the machine's order */
    bool exact;             /* the figures are SimGrid's own, so bounds drawn from them hold */
    bool playable;          /* and the player's times too */
    network_model model;    /* the same, as libcoll's player takes it */
    double precision;       /* SimGrid takes times this close for one instant */
    double reverse_load;    /* what a flow takes of the links of the path back */
    double window, weight_s;
    VECTOR(double) price_steps; /* see costs_price_steps */
    link_bandwidths link_bandwidth;
    VECTOR(network_path *) paths;
    number_map host_paths, local_paths; /* by two layout nodes, or two ranks of a host: 1 + the index in `paths` */
    network_path **host_path_table;     /* in place of `host_paths` where all pairs fit; else NULL */
    number_map link_numbers;            /* by the address of its name: 1 + the link */
    GArray *hops;                       /* of the route that was asked for last */
    int *send_links, *receive_links, *memory_links; /* by rank, rank and layout node: 1 + the link, or 0 so far */
} fabric;

/* The layout and the costs must outlive it. */
fabric *fabric_new(const machine *m, const placement *p, const layout *where, const machine_costs *costs);
void fabric_free(fabric *net);

/* Whether it is cheap to look at the paths between all pairs of hosts. */
enum { MOST_HOSTS_OF_SMALL_FABRIC = 512 };
static inline bool fabric_is_small(const fabric *net) { return net->hosts.count <= MOST_HOSTS_OF_SMALL_FABRIC; }

/* Looks all paths up if that is cheap, so that forked processes find them ready. */
void fabric_preload(fabric *net);

/* Between layout nodes, over the platform's links. */
const network_path *fabric_host_path(fabric *net, int from, int to);

/* The same between ranks, with its way back. Inside a host the default model adds both ranks' copies and the host's
 * memory. */
const network_path *fabric_rank_path(fabric *net, int from, int to);

message_cost fabric_message(const fabric *net, const network_path *path, double bytes);

/* The least time from the start of a send to the end of its receive, at any size and by any kind of send. */
double fabric_quickest_message(const fabric *net, const network_path *path);

/* Of any message between hosts. */
double fabric_best_bandwidth_factor(const fabric *net);

#endif
