#include "collectives/allgatherv/allgatherv.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Allgatherv(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                           a->receive.counts.items, a->receive.displacements.items, a->receive.type, a->comm);
}

int MPI_Allgatherv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, const int *recvcounts,
                   const int *displs, MPI_Datatype recvtype, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount},
                                {recvbuf, recvtype, 0, NUMBER_LIST(recvcounts), NUMBER_LIST(displs)},
                                .comm = comm};
    return serve(&allgatherv_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Allgatherv_c(a->send.data, a->send.count, a->send.type, (void *)a->receive.data,
                             a->receive.counts.items, a->receive.displacements.items, a->receive.type, a->comm);
}

int MPI_Allgatherv_c(const void *sendbuf, MPI_Count sendcount, MPI_Datatype sendtype, void *recvbuf,
                     const MPI_Count *recvcounts, const MPI_Aint *displs, MPI_Datatype recvtype, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, sendtype, sendcount},
                                {recvbuf, recvtype, 0, NUMBER_LIST(recvcounts), NUMBER_LIST(displs)},
                                .comm = comm};
    return serve(&allgatherv_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *sendbuf, const MPI_Fint *sendcount, const MPI_Fint *sendtype, void *recvbuf,
                    const MPI_Fint *recvcounts, const MPI_Fint *displs, const MPI_Fint *recvtype, const MPI_Fint *comm,
                    MPI_Fint *ierror)
{
    int status = MPI_Allgatherv(c_buffer(sendbuf), *sendcount, MPI_Type_f2c(*sendtype), c_buffer(recvbuf), recvcounts,
                                displs, MPI_Type_f2c(*recvtype), MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_allgatherv, MPI_ALLGATHERV, fortran);
#endif
