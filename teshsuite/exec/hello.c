/* Each process reports who it is through rank 0. Built twice, with different NAMEs. */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static int calls; /* would count every process of the program if globals were shared */

/* The C library has a function of this name too, but the program must get its own. */
int sethostid(long id) { return calls += (int)id; }

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank, size, length, found, *application, sum;
    char host[MPI_MAX_PROCESSOR_NAME], line[512];
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Get_processor_name(host, &length);
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, &application, &found);
    sethostid(1);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);

    length = snprintf(line, sizeof line, "%s: rank %d of %d on %.64s, application %d, calls %d, sum %d", NAME, rank,
                      size, host, found ? *application : -1, calls, sum);
    for (int i = 1; i < argc && length < 400; i++)
        length += snprintf(line + length, sizeof line - length, " [%.64s]", argv[i]);
    if (rank > 0)
        MPI_Send(line, sizeof line, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
    for (int from = 0; rank == 0 && from < size; from++) {
        if (from > 0)
            MPI_Recv(line, sizeof line, MPI_CHAR, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        puts(line);
    }
    MPI_Finalize();
    return 0;
}
