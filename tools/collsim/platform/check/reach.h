/* Whether the hosts that a job uses can all talk to each other. */
#ifndef COLLSIM_PLATFORM_CHECK_REACH_H
#define COLLSIM_PLATFORM_CHECK_REACH_H

#include "platform/read/machine.h"

/* Refuses a missing route, a host that is off, and ranks that share a host where SimGrid cannot carry their messages.
 * Notes where those messages cross the network. `ranks_on_host` has an entry for every host. */
bool machine_check_use(const machine *m, const int *ranks_on_host, GError **error);

#endif
