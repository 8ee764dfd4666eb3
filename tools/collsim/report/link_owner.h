/* Finds whose link a link is, from the routes that use it. SimGrid's names do not say. */
#ifndef COLLSIM_REPORT_LINK_OWNER_H
#define COLLSIM_REPORT_LINK_OWNER_H

#include "words/level_map.h"

/* A link, as simgrid_hop names it, on the route between two hosts. */
typedef struct {
    const char *link;
    int from, to;
} link_use;

/* As in "out of host n3" or "into the leaf switch of n8 to n15". Only inside a machine_question. */
char *link_owner(const level_map *map, link_use use);

#endif
