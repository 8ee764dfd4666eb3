/* The names of hosts and switches, from the descriptions that InfiniBand nodes give of themselves. */
#ifndef COLLSIM_PLATFORM_IMPORT_IB_NAMES_H
#define COLLSIM_PLATFORM_IMPORT_IB_NAMES_H

#include "platform/import/ib_subnet.h"

/* Whether it is an adapter of a host, rather than one inside a switch or a gateway. */
bool ib_is_host_adapter(const ib_node *node);

/* For each node, the name of its host, or NULL if it is no host's adapter or does not say. */
GPtrArray *ib_host_names(const ib_subnet *subnet);

char *ib_switch_name(const ib_node *node);

/* Whether the name is one that clusters give to file servers, login nodes and the like. */
bool is_service_host(const char *name);

#endif
