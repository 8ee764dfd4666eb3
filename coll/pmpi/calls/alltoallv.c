#include "collectives/alltoallv/alltoallv.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Alltoallv(a->send.data, a->send.counts.items, a->send.displacements.items, a->send.type,
                          (void *)a->receive.data, a->receive.counts.items, a->receive.displacements.items,
                          a->receive.type, a->comm);
}

int MPI_Alltoallv(const void *sendbuf, const int *sendcounts, const int *sdispls, MPI_Datatype sendtype, void *recvbuf,
                  const int *recvcounts, const int *rdispls, MPI_Datatype recvtype, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, sendtype, 0, NUMBER_LIST(sendcounts), NUMBER_LIST(sdispls)},
                                {recvbuf, recvtype, 0, NUMBER_LIST(recvcounts), NUMBER_LIST(rdispls)},
                                .comm = comm};
    return serve(&alltoallv_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Alltoallv_c(a->send.data, a->send.counts.items, a->send.displacements.items, a->send.type,
                            (void *)a->receive.data, a->receive.counts.items, a->receive.displacements.items,
                            a->receive.type, a->comm);
}

int MPI_Alltoallv_c(const void *sendbuf, const MPI_Count *sendcounts, const MPI_Aint *sdispls, MPI_Datatype sendtype,
                    void *recvbuf, const MPI_Count *recvcounts, const MPI_Aint *rdispls, MPI_Datatype recvtype,
                    MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, sendtype, 0, NUMBER_LIST(sendcounts), NUMBER_LIST(sdispls)},
                                {recvbuf, recvtype, 0, NUMBER_LIST(recvcounts), NUMBER_LIST(rdispls)},
                                .comm = comm};
    return serve(&alltoallv_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *sendbuf, const MPI_Fint *sendcounts, const MPI_Fint *sdispls, const MPI_Fint *sendtype,
                    void *recvbuf, const MPI_Fint *recvcounts, const MPI_Fint *rdispls, const MPI_Fint *recvtype,
                    const MPI_Fint *comm, MPI_Fint *ierror)
{
    int status = MPI_Alltoallv(c_buffer(sendbuf), sendcounts, sdispls, MPI_Type_f2c(*sendtype), c_buffer(recvbuf),
                               recvcounts, rdispls, MPI_Type_f2c(*recvtype), MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_alltoallv, MPI_ALLTOALLV, fortran);
#endif
