/* The description of a machine that libcoll reads from COLL_TOPOLOGY. */
#ifndef COLLSIM_PLATFORM_TOPOLOGY_H
#define COLLSIM_PLATFORM_TOPOLOGY_H

#include "placement/placement.h"

/* JSON text. With a placement it lists only the hosts in use, and is otherwise the same. */
char *machine_topology(const machine *m, const placement *in_use, GError **error);

#endif
