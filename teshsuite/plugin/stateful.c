/* Keeps a communicator between calls, so it works only if each rank has its own globals. */
#include <mpi.h>

int stateful(void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype,
             int root, MPI_Comm comm)
{
    static int calls;
    static MPI_Comm own;
    if (calls++ == 0)
        MPI_Comm_dup(comm, &own);
    return MPI_Gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, own);
}
