/* A platform's links, in the groups that its file gives figures for, each with its level. Private to platform/. */
#ifndef COLLSIM_PLATFORM_DERIVE_LINK_GROUPS_H
#define COLLSIM_PLATFORM_DERIVE_LINK_GROUPS_H

#include "platform/read/model.h"

typedef enum { PLAIN_LINKS, BACKBONE_LINKS, LIMITER_LINKS, LOOPBACK_LINKS } link_role;

typedef struct {
    element *source;                 /* its id names the group */
    const char *bandwidth, *latency; /* attributes of that; the second may be NULL */
    const zone *leveled;             /* in place of those: the fat tree or dragonfly that it is a level of */
    link_role role;
    int level; /* 1 for the links of hosts, and one more for each step away from the nearest; 0 if it has none */
} link_group;

/* An array of link_group. */
GArray *machine_link_groups(const machine *m);

#endif
