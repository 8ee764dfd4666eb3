/* SMPI's communicators by host, worked out once for all ranks. In SMPI's own code each rank takes
 * time for each pair of a rank and a host, and memory for each rank. */
#ifndef COLLSIM_SIMGRID_HOST_GROUPS_H
#define COLLSIM_SIMGRID_HOST_GROUPS_H

#include <mpi.h>
#include <stdbool.h>

/* The world, and once that is joined the communicators of its hosts. */
bool host_groups_serve(MPI_Comm comm);

/* Every rank calls this in place of SMPI's set-up. From then on, SMPI's questions get these answers. */
void host_groups_join(MPI_Comm comm);

#endif
