/* One allreduce of 16 ints as a program's first communication, as in SimGrid's own test of smpi/allreduce:automatic. */
#include <mpi.h>

int main(int argc, char **argv)
{
    enum { COUNT = 16 };
    int mine[COUNT] = {0}, sum[COUNT];
    MPI_Init(&argc, &argv);
    MPI_Allreduce(mine, sum, COUNT, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}
