/* Times MPI_Allreduce, which the drop-in replaces, against PMPI_Allreduce, the library's own, in alternating batches.
 * Prints bytes and the two median times a call, in seconds. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCHES = 41, LARGEST = 16 << 20 };

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    static double in[LARGEST / sizeof(double)], out[LARGEST / sizeof(double)];
    for (size_t i = 0; i < sizeof in / sizeof *in; i++)
        in[i] = rank;
    for (int bytes = 8; bytes <= LARGEST; bytes *= 2) {
        double seconds[2][BATCHES];
        int calls = 1 + 1000000 / (bytes + 4000);
        for (int batch = 0; batch < 2 * BATCHES; batch++) {
            PMPI_Barrier(MPI_COMM_WORLD);
            double start = MPI_Wtime();
            for (int call = 0; call < calls; call++)
                (batch % 2 ? PMPI_Allreduce : MPI_Allreduce)(in, out, bytes / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
            PMPI_Barrier(MPI_COMM_WORLD);
            seconds[batch % 2][batch / 2] = (MPI_Wtime() - start) / calls;
        }
        qsort(seconds[0], BATCHES, sizeof(double), by_value);
        qsort(seconds[1], BATCHES, sizeof(double), by_value);
        if (rank == 0)
            printf("%d %.9f %.9f\n", bytes, seconds[0][BATCHES / 2], seconds[1][BATCHES / 2]);
    }
    return MPI_Finalize();
}
