/* SMPI's ranks tell each other their hosts in p² messages, which take far longer to simulate than the rest of that
 * set-up. Here they are recorded and played, and each rank sleeps until the player has it return. */
#ifndef COLLSIM_SIMGRID_PLAYED_RING_H
#define COLLSIM_SIMGRID_PLAYED_RING_H

#include "estimate/network.h"

#include <mpi.h>

typedef int allgather_function(const void *mine, int count, MPI_Datatype type, void *all, int each,
                               MPI_Datatype each_type, MPI_Comm comm);

/* Gathers an int from each rank of `comm`, in the time that `ring` takes. Only one such call may be under way. */
void played_ring_gather(allgather_function *ring, const network_model *net, const int *mine, int *all, MPI_Comm comm);

#endif
