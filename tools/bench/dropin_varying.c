/* varying COLLECTIVE root|count|nothing CALLS BATCHES: times short calls through the drop-in and through the library,
 * in alternating batches, while the root rotates or the count never comes again. Prints the two median times a call. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_COUNT = 8, MOST_BATCHES = 101 };

static const char *collective;
static char *input, *output;

static void call(bool library, int count, int root)
{
    MPI_Comm world = MPI_COMM_WORLD;
    if (strcmp(collective, "gather") == 0)
        (library ? PMPI_Gather : MPI_Gather)(input, count, MPI_BYTE, output, count, MPI_BYTE, root, world);
    else if (strcmp(collective, "scatter") == 0)
        (library ? PMPI_Scatter : MPI_Scatter)(input, count, MPI_BYTE, output, count, MPI_BYTE, root, world);
    else if (strcmp(collective, "bcast") == 0)
        (library ? PMPI_Bcast : MPI_Bcast)(input, count, MPI_BYTE, root, world);
    else if (strcmp(collective, "reduce") == 0)
        (library ? PMPI_Reduce : MPI_Reduce)(input, output, count, MPI_UNSIGNED_CHAR, MPI_MAX, root, world);
    else
        (library ? PMPI_Allreduce : MPI_Allreduce)(input, output, count, MPI_UNSIGNED_CHAR, MPI_MAX, world);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    collective = argv[1];
    bool root_varies = strcmp(argv[2], "root") == 0, count_varies = strcmp(argv[2], "count") == 0;
    int calls = atoi(argv[3]), batches = atoi(argv[4]), rank, ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    size_t bytes = (size_t)ranks * (LEAST_COUNT + (count_varies ? calls * batches : 0));
    if (batches > MOST_BATCHES || !(input = malloc(bytes)) || !(output = malloc(bytes)))
        abort();
    /* Or else the side that goes first would pay for the buffers' pages. */
    memset(input, 1, bytes);
    memset(output, 1, bytes);

    double seconds[2][MOST_BATCHES];
    for (int batch = 0; batch < batches; batch++)
        for (int library = 0; library < 2; library++) {
            PMPI_Barrier(MPI_COMM_WORLD);
            double start = MPI_Wtime();
            for (int number = batch; number < calls * batches; number += batches)
                call(library, LEAST_COUNT + (count_varies ? number : 0), root_varies ? number % ranks : 0);
            double own = (MPI_Wtime() - start) / calls;
            PMPI_Reduce(&own, &seconds[library][batch], 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
        }
    if (rank == 0) {
        qsort(seconds[0], batches, sizeof(double), by_value);
        qsort(seconds[1], batches, sizeof(double), by_value);
        printf("%.9f %.9f\n", seconds[0][batches / 2], seconds[1][batches / 2]);
    }
    return MPI_Finalize();
}
