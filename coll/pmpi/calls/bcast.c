#include "collectives/bcast/bcast.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Bcast((void *)a->receive.data, (int)a->send.count, a->send.type, a->root, a->comm);
}

int MPI_Bcast(void *data, int count, MPI_Datatype datatype, int root, MPI_Comm comm)
{
    call_arguments arguments = {{data, datatype, count}, {data, datatype, count}, .root = root, .comm = comm};
    return serve(&bcast_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Bcast_c((void *)a->receive.data, a->send.count, a->send.type, a->root, a->comm);
}

int MPI_Bcast_c(void *data, MPI_Count count, MPI_Datatype datatype, int root, MPI_Comm comm)
{
    call_arguments arguments = {{data, datatype, count}, {data, datatype, count}, .root = root, .comm = comm};
    return serve(&bcast_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *data, const MPI_Fint *count, const MPI_Fint *datatype, const MPI_Fint *root,
                    const MPI_Fint *comm, MPI_Fint *ierror)
{
    int status = MPI_Bcast(c_buffer(data), *count, MPI_Type_f2c(*datatype), *root, MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_bcast, MPI_BCAST, fortran);
#endif
