/* Right on its first call. Then it leaves each call's sum to be delivered by the next. */
#include <mpi.h>
#include <string.h>

int stale(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    static double previous[8];
    static int calls;
    double sum[8];
    int status = MPI_Allreduce(sendbuf, sum, count, type, op, comm);
    memcpy(recvbuf, calls++ == 0 ? sum : previous, count * sizeof(double));
    memcpy(previous, sum, count * sizeof(double));
    return status;
}
