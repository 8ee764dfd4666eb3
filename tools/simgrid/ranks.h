/* The MPI program that every simulated rank runs. The ranks wait in a fork server, and in each of its children they
 * make one trial's calls. All of them live in one process, so they share their bookkeeping without a message. */
#ifndef COLLSIM_SIMGRID_RANKS_H
#define COLLSIM_SIMGRID_RANKS_H

#include "simgrid/fork_server.h"

/* Turns this process into a fork server, which speaks on the descriptor. */
_Noreturn void ranks_run(const server_plan *plan, int pool_socket);

#endif
