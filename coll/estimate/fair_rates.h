/* The rates of flows that share links by weighted max-min fairness, which is how SimGrid shares them.
 *
 * Think of a level that rises from zero, with each flow's rate at its weight times the level. When a link is full, the
 * flows on it stay where they are: the link holds them, at that level. SimGrid works this out anew for all flows that
 * are connected by any links. This starts with the flows that a changed link holds, keeps the others as they are, and
 * takes in more only where the result is then not fair. */
#ifndef COLL_ESTIMATE_FAIR_RATES_H
#define COLL_ESTIMATE_FAIR_RATES_H

#include "estimate/agenda.h"
#include "estimate/network.h"

#include <stdint.h>

/* A flow's state. While its rate is kept, that is the link that holds it, or NO_LINK. */
enum { NO_LINK = -1, RATE_OPEN = -2, RATE_FOUND = -3, NO_FLOW = -4 };

/* A flow on one link, as the flow lists it. */
typedef struct {
    int link;
    int place; /* in the link's list */
} link_use;

/* The same, as the link lists it. */
typedef struct {
    int flow;
    int place; /* in the flow's list */
} link_user;

typedef struct {
    VECTOR(link_use) links; /* those of its path, and then those of the way back */
    int path_links;
    int held_by; /* a link, or NO_LINK */
    double weight, most_rate;
    int copies;  /* it stands for so many flows that are alike */
    double rate; /* of each */
} fair_flow;

typedef struct {
    double spare;  /* bandwidth */
    double demand; /* the weights of its open flows */
    double most;   /* their most rates */
    double top;    /* the highest level that this solution has found on it */
    int open;
    int holds;   /* flows whose rate is kept */
    int revised; /* of its flows */
    int copies;  /* of all its flows */
    bool changed, touched, filled;
    double level; /* at which it holds flows */
    VECTOR(link_user) flows;
} fair_link;

/* Start from zeros and `net`. */
typedef struct {
    const network_model *net;
    VECTOR(fair_flow) flows;
    VECTOR(fair_link) links;
    number_list states;  /* by flow, and apart from `flows` since they are scanned */
    number_list unused;  /* flows */
    number_list added;   /* flows, since the last solution */
    number_list changed; /* links, likewise */
    number_list revised; /* the flows that the last solution gave a rate */
    number_list touched; /* their links */
    number_list held;    /* the flows that the latest full link has stopped */
    heap filling;        /* links, by the level at which they will be full */
    int open_flows;
    int copies, revised_copies; /* of all flows, and of those in `revised` */
    double lowest_cap;          /* the level at which the first of the revised flows has its most rate */
    int64_t uses;               /* of links, by all copies */
    int64_t work;               /* uses of links that were solved for */
} fair_rates;

static inline double fair_bandwidth(const fair_rates *f, int link) { return f->net->link_bandwidth->at[link]; }

/* Gives the flow's number, which a later flow may get once this one is removed. It has no rate until a solution. */
int fair_rates_add(fair_rates *f, const network_path *path, double weight);

/* One copy more, or less. The flow is gone with its last. */
void fair_rates_add_copy(fair_rates *f, int flow);
void fair_rates_remove(fair_rates *f, int flow);

/* The rate that the flow would get if each of its links were shared evenly. */
double fair_rates_guess(const fair_rates *f, int flow);

void fair_rates_solve(fair_rates *f);
void fair_rates_free(fair_rates *f);

#endif
