/* A lattice is a regular network that is no tree: a torus or a dragonfly. Its latencies rise by one step with each hop,
 * so they tell where each host lies. The job need not fill it. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_LATTICE_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_LATTICE_H

#include "measure/network/hierarchy/search.h"

enum { MOST_SIDES = 6 };

typedef enum { NO_LATTICE, TORUS, DRAGONFLY } lattice_kind;

/* The sides of a dragonfly, each within the next. */
enum { HOSTS, ROUTERS, CHASSIS, GROUPS, DRAGONFLY_SIDES };

typedef struct {
    lattice_kind kind;
    int dimensions, sides[MOST_SIDES];
    int cables[MOST_SIDES]; /* of a link along each side: its rate over a host's */
    int *place;             /* each host's, with the first coordinate varying fastest. Free it. */
    double hop_latency;
    int neighbours[2]; /* two hosts that are as near as any */
} lattice;

#endif
