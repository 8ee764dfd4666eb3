#include "collectives/reduce/reduce.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Reduce(a->send.data, (void *)a->receive.data, (int)a->send.count, a->send.type, a->op, a->root,
                       a->comm);
}

int MPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, int root, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op, root, comm};
    return serve(&reduce_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Reduce_c(a->send.data, (void *)a->receive.data, a->send.count, a->send.type, a->op, a->root, a->comm);
}

int MPI_Reduce_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, int root,
                 MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op, root, comm};
    return serve(&reduce_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *sendbuf, void *recvbuf, const MPI_Fint *count, const MPI_Fint *datatype, const MPI_Fint *op,
                    const MPI_Fint *root, const MPI_Fint *comm, MPI_Fint *ierror)
{
    int status = MPI_Reduce(c_buffer(sendbuf), c_buffer(recvbuf), *count, MPI_Type_f2c(*datatype), MPI_Op_f2c(*op),
                            *root, MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_reduce, MPI_REDUCE, fortran);
#endif
