/* Right, but not in one file. */
#include "with_header.h"

#include <mpi.h>

int with_header(const void *sendbuf, void *recvbuf, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
    MPI_Reduce(sendbuf, recvbuf, count, type, op, ROOT, comm);
    return MPI_Bcast(recvbuf, count, type, ROOT, comm);
}
