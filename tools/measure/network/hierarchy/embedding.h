/* Gives each host a place in a lattice, so that the distances between the places are those that pings show. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_EMBEDDING_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_EMBEDDING_H

#include "measure/network/hierarchy/lattice.h"

enum {
    PIVOTS = 4, /* the first hosts, which ping all others */
    MOST_STEPS = 256,
    OFF_THE_STEPS = -1
};

typedef int coordinates[MOST_SIDES];
typedef struct embedding embedding;

struct embedding {
    search *s;
    int hosts, *order; /* random, so that the first lie far apart. Hosts go by their place in it. */
    int neighbours[2];
    double nearest, gap; /* the least latency, and the least difference between two */

    /* The rest is a guess, which a kind of lattice sets. */
    double step;       /* the latency of a distance of 1 */
    int nearest_steps; /* the distance between the nearest hosts */
    lattice shape;
    int (*distance)(const lattice *shape, const int *from, const int *to);
    /* Whether the next host may take a place. Of places that symmetry makes alike, it allows one. */
    bool (*is_open)(const embedding *e, int host, int place);

    int places;
    coordinates *at;
    int *place, *guests; /* of each host so far, and their number at each place */
    long work;
};

/* False if the latencies have no clear steps, or are those of a tree. Free it in any case. */
bool embedding_begin(embedding *e, search *s);
void embedding_free(embedding *e);

/* The distance that the latency shows. */
int embedding_steps(const embedding *e, int a, int b);

/* Lists the shape's places. */
void embedding_lay_out(embedding *e);

/* Whether all hosts found one. It gives up when the work runs out. */
bool embedding_solve(embedding *e);
bool embedding_has_work_left(const embedding *e);

#endif
