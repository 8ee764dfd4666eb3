/* What the groups of a machine are, for people to read. */
#ifndef COLLSIM_PLATFORM_DERIVE_ROLES_H
#define COLLSIM_PLATFORM_DERIVE_ROLES_H

#include "platform/read/machine.h"

/* Constant strings such as "switch" or "chassis": one for each group of the topology that holds the host, the lowest
 * first. */
GPtrArray *machine_roles_above(const machine *m, int host, GError **error);

#endif
