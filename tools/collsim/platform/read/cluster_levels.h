/* The levels of links in a <cluster>, from 0 for the hosts' own, and the properties that give each its figures. */
#ifndef COLLSIM_PLATFORM_READ_CLUSTER_LEVELS_H
#define COLLSIM_PLATFORM_READ_CLUSTER_LEVELS_H

#include "platform/read/model.h"
#include "platform/read/wire.h"
#include "simgrid/cluster_levels.h"

/* A flat cluster and a torus have one; a backbone is not counted. */
int cluster_level_count(const zone *z);

/* Of one cable. */
wire cluster_level_link(const zone *z, int level);

/* NULL if it has no such <prop>. */
element *cluster_property(const zone *z, const char *id);

/* Checks the properties, and respells them for SimGrid's copy. */
void cluster_levels_check(machine *m, findings *found);

#endif
