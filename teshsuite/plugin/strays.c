/* Gets the right answer, and then writes behind its send buffer, where no answer shows it. */
#include <mpi.h>

enum { STRAY = 8 }; /* elements; later calls move their data by one each */

int strays(void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    int status = MPI_Allreduce(sendbuf, recvbuf, count, type, op, comm);
    ((double *)sendbuf)[count + STRAY] = -1;
    return status;
}
