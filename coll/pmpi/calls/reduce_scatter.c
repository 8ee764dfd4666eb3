#include "collectives/reduce_scatter/reduce_scatter.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Reduce_scatter(a->send.data, (void *)a->receive.data, a->send.counts.items, a->send.type, a->op,
                               a->comm);
}

int MPI_Reduce_scatter(const void *sendbuf, void *recvbuf, const int *recvcounts, MPI_Datatype datatype, MPI_Op op,
                       MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, datatype, 0, NUMBER_LIST(recvcounts)},
                                {recvbuf, datatype, 0, NUMBER_LIST(recvcounts)},
                                op,
                                .comm = comm};
    return serve(&reduce_scatter_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Reduce_scatter_c(a->send.data, (void *)a->receive.data, a->send.counts.items, a->send.type, a->op,
                                 a->comm);
}

int MPI_Reduce_scatter_c(const void *sendbuf, void *recvbuf, const MPI_Count *recvcounts, MPI_Datatype datatype,
                         MPI_Op op, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, datatype, 0, NUMBER_LIST(recvcounts)},
                                {recvbuf, datatype, 0, NUMBER_LIST(recvcounts)},
                                op,
                                .comm = comm};
    return serve(&reduce_scatter_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *sendbuf, void *recvbuf, const MPI_Fint *recvcounts, const MPI_Fint *datatype,
                    const MPI_Fint *op, const MPI_Fint *comm, MPI_Fint *ierror)
{
    int status = MPI_Reduce_scatter(c_buffer(sendbuf), c_buffer(recvbuf), recvcounts, MPI_Type_f2c(*datatype),
                                    MPI_Op_f2c(*op), MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_reduce_scatter, MPI_REDUCE_SCATTER, fortran);
#endif
