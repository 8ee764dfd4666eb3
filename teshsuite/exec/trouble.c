/* Goes wrong in the way that its argument names, or else takes part in a barrier. */
#include <mpi.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Uses 20 ms of this computer's CPU, and then waits for 50 ms without it. */
static void work_and_idle(void)
{
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 50;)
        continue;
    poll(NULL, 0, 50);
}

int main(int argc, char **argv)
{
    const char *how = argc > 1 ? argv[1] : "";
    int nothing;
    if (strcmp(how, "before-init") == 0)
        return 4;
    MPI_Init(&argc, &argv);
    if (strcmp(how, "deadlock") == 0)
        MPI_Recv(&nothing, 1, MPI_INT, MPI_ANY_SOURCE, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (strcmp(how, "abort") == 0) {
        puts("last words");
        MPI_Abort(MPI_COMM_WORLD, 42);
    }
    if (strcmp(how, "crash") == 0)
        raise(SIGSEGV);
    if (strcmp(how, "exit") == 0)
        exit(5);
    if (strcmp(how, "bad-rank") == 0)
        MPI_Send(&argc, 1, MPI_INT, 1000, 0, MPI_COMM_WORLD);
    if (strcmp(how, "work") == 0)
        work_and_idle();
    MPI_Barrier(MPI_COMM_WORLD);
    if (strcmp(how, "time") == 0 || strcmp(how, "work") == 0)
        printf("%.9f\n", MPI_Wtime());
    if (strcmp(how, "no-finalize") == 0)
        return 0;
    MPI_Finalize();
    return strcmp(how, "fail") == 0 ? 3 : 0;
}
