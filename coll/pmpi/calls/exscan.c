#include "collectives/exscan/exscan.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Exscan(a->send.data, (void *)a->receive.data, (int)a->send.count, a->send.type, a->op, a->comm);
}

int MPI_Exscan(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op, .comm = comm};
    return serve(&exscan_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Exscan_c(a->send.data, (void *)a->receive.data, a->send.count, a->send.type, a->op, a->comm);
}

int MPI_Exscan_c(const void *sendbuf, void *recvbuf, MPI_Count count, MPI_Datatype datatype, MPI_Op op, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, datatype, count}, {recvbuf, datatype, count}, op, .comm = comm};
    return serve(&exscan_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *sendbuf, void *recvbuf, const MPI_Fint *count, const MPI_Fint *datatype, const MPI_Fint *op,
                    const MPI_Fint *comm, MPI_Fint *ierror)
{
    int status = MPI_Exscan(c_buffer(sendbuf), c_buffer(recvbuf), *count, MPI_Type_f2c(*datatype), MPI_Op_f2c(*op),
                            MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_exscan, MPI_EXSCAN, fortran);
#endif
