/* one-call allreduce|gather BYTES: makes that call, and sends nothing else. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    static double in[1 << 17], out[1 << 17];
    MPI_Init(&argc, &argv);
    int count = atoi(argv[2]) / (int)sizeof(double);
    if (strcmp(argv[1], "gather") == 0)
        MPI_Gather(in, count, MPI_DOUBLE, out, count, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    else
        MPI_Allreduce(in, out, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return MPI_Finalize();
}
