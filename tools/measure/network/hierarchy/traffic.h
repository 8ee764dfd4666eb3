/* Experiments on the known tree: traffic between parts of it, spread over their hosts so that no known link is
 * overloaded. Traffic that is late all the same has met a link that is not yet known. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_TRAFFIC_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_TRAFFIC_H

#include "measure/network/hierarchy/search.h"

/* The hosts beyond some links of a switch or, without links, the host `node` itself. */
typedef struct {
    int node;
    const int *links;
    int count;
} side;

double side_capacity(const network_tree *tree, side part);

/* The far side of one of a node's links. `links` is room for its list. */
side side_beyond(const network_tree *tree, int node, int link, int *links);

/* The hosts that carry most of the side's traffic, in a random order. Gives their number. */
int pick_hosts(search *s, side part, int *hosts);

typedef enum { BOTH_WAYS, ONE_WAY } direction;

typedef struct {
    side from, to;
    double load;     /* the rate that the chosen hosts must be able to reach */
    double bytes;    /* in each direction */
    bool fills_from; /* all of `from` takes part, whatever the load */
    double rate;     /* the answer, in each direction */
} transfer;

/* Runs them all at once. */
void run_transfers(search *s, transfer *transfers, int count, direction way);

/* The rate of one transfer on an idle network. It starts from a guess, and is repeated if that made it too short. */
double rate_alone(search *s, transfer alone, direction way, double guess, double duration);

/* The same through one link, towards hosts that can take `overload` times what it is known to carry. */
double rate_of_link(search *s, int link, direction way, double overload, double duration);

/* How much more than it is thought to carry a link is offered. With no more, whole groups meet, which a fat tree routes
 * without collisions. With more, a narrow link on the far side is not taken for this one. */
static inline double headroom(int attempt) { return attempt % 2 ? 1 : 3; }

#endif
