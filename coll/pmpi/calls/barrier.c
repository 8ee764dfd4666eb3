#include "collectives/barrier/barrier.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a) { return PMPI_Barrier(a->comm); }

int MPI_Barrier(MPI_Comm comm) { return serve(&barrier_collective, &(call_arguments){.comm = comm}, library); }

#ifdef REPLACES_FORTRAN_WITHOUT_BUFFERS
static void fortran(const MPI_Fint *comm, MPI_Fint *ierror)
{
    fortran_return(ierror, MPI_Barrier(MPI_Comm_f2c(*comm)));
}
FORTRAN_NAMES(mpi_barrier, MPI_BARRIER, fortran);
#endif
