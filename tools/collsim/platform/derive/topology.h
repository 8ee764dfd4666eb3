/* The description of a machine that libcoll reads from COLL_TOPOLOGY. */
#ifndef COLLSIM_PLATFORM_DERIVE_TOPOLOGY_H
#define COLLSIM_PLATFORM_DERIVE_TOPOLOGY_H

#include "platform/derive/costs.h"

/* Its latencies are those of a message of this size. */
enum { SMALL_PAYLOAD = 8 };

/* JSON text. With a count of ranks for each host it lists only the hosts in use, and is otherwise the same. */
char *machine_topology(const machine *m, const machine_costs *costs, const int *ranks_on_host, GError **error);

#endif
