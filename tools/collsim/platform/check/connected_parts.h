/* Which hosts of a zone can reach each other over the routes that SimGrid chains. */
#ifndef COLLSIM_PLATFORM_CHECK_CONNECTED_PARTS_H
#define COLLSIM_PLATFORM_CHECK_CONNECTED_PARTS_H

#include "platform/read/machine.h"

/* Labels the hosts of zones with Floyd or Dijkstra routing: two of one zone have the same label if, and only if, each
 * can reach the other. The label is -1 for a host that is on no route. */
int *machine_connected_parts(const machine *m);

#endif
