/* An allreduce for `collsim study --plugin`: rank 0 receives everything, reduces it, and sends the result back.
 * It takes any predefined datatype. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

enum { TAG = 1 };

int star_allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    int rank, ranks, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
    MPI_Type_size(type, &size);
    size_t bytes = (size_t)count * size;
    if (sendbuf != MPI_IN_PLACE)
        memcpy(recvbuf, sendbuf, bytes);
    if (rank > 0) {
        MPI_Send(recvbuf, count, type, 0, TAG, comm);
        return MPI_Recv(recvbuf, count, type, 0, TAG, comm, MPI_STATUS_IGNORE);
    }

    /* MPI_Reduce_local puts its first operand on the left, so this keeps rank order. */
    void *next = malloc(bytes + 1);
    if (!next)
        return MPI_ERR_NO_MEM;
    for (int from = 1; from < ranks; from++) {
        MPI_Recv(next, count, type, from, TAG, comm, MPI_STATUS_IGNORE);
        MPI_Reduce_local(recvbuf, next, count, type, op);
        memcpy(recvbuf, next, bytes);
    }
    free(next);
    for (int to = 1; to < ranks; to++)
        MPI_Send(recvbuf, count, type, to, TAG, comm);
    return MPI_SUCCESS;
}
