#include "collectives/scatterv/scatterv.h"
#include "pmpi/calls/bindings.h"

static int library(const call_arguments *a)
{
    return PMPI_Scatterv(a->send.data, a->send.counts.items, a->send.displacements.items, a->send.type,
                         (void *)a->receive.data, (int)a->receive.count, a->receive.type, a->root, a->comm);
}

int MPI_Scatterv(const void *sendbuf, const int *sendcounts, const int *displs, MPI_Datatype sendtype, void *recvbuf,
                 int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, sendtype, 0, NUMBER_LIST(sendcounts), NUMBER_LIST(displs)},
                                {recvbuf, recvtype, recvcount},
                                .root = root,
                                .comm = comm};
    return serve(&scatterv_collective, &arguments, library);
}

#ifdef HAS_LARGE_COUNTS
static int large_library(const call_arguments *a)
{
    return PMPI_Scatterv_c(a->send.data, a->send.counts.items, a->send.displacements.items, a->send.type,
                           (void *)a->receive.data, a->receive.count, a->receive.type, a->root, a->comm);
}

int MPI_Scatterv_c(const void *sendbuf, const MPI_Count *sendcounts, const MPI_Aint *displs, MPI_Datatype sendtype,
                   void *recvbuf, MPI_Count recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm)
{
    call_arguments arguments = {{sendbuf, sendtype, 0, NUMBER_LIST(sendcounts), NUMBER_LIST(displs)},
                                {recvbuf, recvtype, recvcount},
                                .root = root,
                                .comm = comm};
    return serve(&scatterv_collective, &arguments, large_library);
}
#endif

#ifdef REPLACES_FORTRAN
static void fortran(void *sendbuf, const MPI_Fint *sendcounts, const MPI_Fint *displs, const MPI_Fint *sendtype,
                    void *recvbuf, const MPI_Fint *recvcount, const MPI_Fint *recvtype, const MPI_Fint *root,
                    const MPI_Fint *comm, MPI_Fint *ierror)
{
    int status = MPI_Scatterv(c_buffer(sendbuf), sendcounts, displs, MPI_Type_f2c(*sendtype), c_buffer(recvbuf),
                              *recvcount, MPI_Type_f2c(*recvtype), *root, MPI_Comm_f2c(*comm));
    fortran_return(ierror, status);
}
FORTRAN_NAMES(mpi_scatterv, MPI_SCATTERV, fortran);
#endif
