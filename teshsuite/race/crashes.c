/* Rank 1 dies if it has more than one element. */
#include <mpi.h>
#include <stdlib.h>

int crashes(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    if (rank == 1 && count > 1)
        abort();
    return MPI_Allreduce(sendbuf, recvbuf, count, type, op, comm);
}
