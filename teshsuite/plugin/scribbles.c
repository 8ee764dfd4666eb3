/* Gets the right answer, and then uses its send buffer as scratch. */
#include <mpi.h>

int scribbles(void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    int status = MPI_Allreduce(sendbuf, recvbuf, count, type, op, comm);
    static int calls;
    if (++calls == 2)
        *(double *)sendbuf = 0;
    return status;
}
