#include "collectives/allgather/allgather.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Allgather(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                          (int)a->receive.count, a->receive.type, a->comm);
}

int MPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount,
                  MPI_Datatype recvtype, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount}, {recvbuf, recvtype, recvcount}, .comm = comm};
    return serve(&allgather_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Allgather_c(a->send.data, a->send.count, a->send.type, (void *)a->receive.data, a->receive.count,
                            a->receive.type, a->comm);
}

int MPI_Allgather_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf, MPI_Count recvcount,
                    MPI_Datatype recvtype, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount}, {recvbuf, recvtype, recvcount}, .comm = comm};
    return serve(&allgather_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *sendbuf, const MPI_Fint *sendcount, const MPI_Fint *sendtype, void *recvbuf,
                    const MPI_Fint *recvcount, const MPI_Fint *recvtype, const MPI_Fint *comm, MPI_Fint *ierror)
{
    int status = MPI_Allgather(c_buffer(sendbuf), *sendcount, MPI_Type_f2c(*sendtype), c_buffer(recvbuf), *recvcount,
                               MPI_Type_f2c(*recvtype), MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_allgather, MPI_ALLGATHER, fortran);
#endif
