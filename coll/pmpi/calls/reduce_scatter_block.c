#include "collectives/reduce_scatter/reduce_scatter.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Reduce_scatter_block(a->send.data, (void *)a->receive.data, (int)a->send.count, a->send.type, a->op,
                                     a->comm);
}

int MPI_Reduce_scatter_block(const void *sendbuf, void *recvbuf, int recvcount, MPI_Datatype datatype, MPI_Op op,
                             MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, datatype, recvcount}, {recvbuf, datatype, recvcount}, op, .comm = comm};
    return serve(&reduce_scatter_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Reduce_scatter_block_c(a->send.data, (void *)a->receive.data, a->send.count, a->send.type, a->op,
                                       a->comm);
}

int MPI_Reduce_scatter_block_c(const void *sendbuf, void *recvbuf, MPI_Count recvcount, MPI_Datatype datatype,
                               MPI_Op op, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, datatype, recvcount}, {recvbuf, datatype, recvcount}, op, .comm = comm};
    return serve(&reduce_scatter_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *sendbuf, void *recvbuf, const MPI_Fint *recvcount, const MPI_Fint *datatype,
                    const MPI_Fint *op, const MPI_Fint *comm, MPI_Fint *ierror)
{
    int status = MPI_Reduce_scatter_block(c_buffer(sendbuf), c_buffer(recvbuf), *recvcount, MPI_Type_f2c(*datatype),
                                          MPI_Op_f2c(*op), MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_reduce_scatter_block, MPI_REDUCE_SCATTER_BLOCK, fortran);
#endif
