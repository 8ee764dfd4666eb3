/* Rank 1 waits for a message that nobody sends. */
#include <mpi.h>

int stuck(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    int rank;
    MPI_Comm_rank(comm, &rank);
    MPI_Allreduce(sendbuf, recvbuf, count, type, op, comm);
    return rank == 1 ? MPI_Recv(recvbuf, count, type, 0, 0, comm, MPI_STATUS_IGNORE) : MPI_SUCCESS;
}
