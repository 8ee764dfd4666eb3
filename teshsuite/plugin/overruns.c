/* Gets the right answer, and writes one element after it. */
#include <mpi.h>

int overruns(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    ((double *)recvbuf)[count] = 0;
    return MPI_Allreduce(sendbuf, recvbuf, count, type, op, comm);
}
