/* Leaves the last element out of the sum. */
#include <mpi.h>

int sum_most(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    ((double *)recvbuf)[count - 1] = 0;
    return MPI_Allreduce(sendbuf, recvbuf, count - 1, type, op, comm);
}
