/* timed_calls allreduce|bcast|reduce|allgather|alltoall CALLS BYTES...
 *
 * An ordinary MPI program, for ranks that share a clock: in simulation, or on one machine's network namespaces. All
 * ranks sleep until the same instant and call. It prints each size and the median time until the last rank returned.
 * After a wrong answer it says so, and ends with status 1. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { UNTIMED_CALLS = 2, NANOSECONDS = 1000000000, LEAD_NS = 20000000, PERIOD = 251 };

typedef enum { ALLREDUCE, BCAST, REDUCE, ALLGATHER, ALLTOALL, KINDS } kind;
static const char *const names[KINDS] = {"allreduce", "bcast", "reduce", "allgather", "alltoall"};

typedef struct {
    kind called;
    int rank, ranks, count;
    double *in, *out;
} call;

static long long clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * (long long)NANOSECONDS + now.tv_nsec;
}

static long long latest_of_all(long long instant)
{
    PMPI_Allreduce(MPI_IN_PLACE, &instant, 1, MPI_LONG_LONG, MPI_MAX, MPI_COMM_WORLD);
    return instant;
}

static void wait_until(long long instant)
{
    long long left = instant - clock_ns();
    struct timespec pause = {left / NANOSECONDS, left % NANOSECONDS};
    if (left > 0)
        nanosleep(&pause, NULL);
}

static double input(int rank, long index) { return rank + (double)(index % PERIOD); }

static void run(const call *c)
{
    if (c->called == ALLREDUCE)
        MPI_Allreduce(c->in, c->out, c->count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    else if (c->called == BCAST)
        MPI_Bcast(c->rank == 0 ? c->in : c->out, c->count, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    else if (c->called == REDUCE)
        MPI_Reduce(c->in, c->out, c->count, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    else if (c->called == ALLGATHER)
        MPI_Allgather(c->in, c->count, MPI_DOUBLE, c->out, c->count, MPI_DOUBLE, MPI_COMM_WORLD);
    else
        MPI_Alltoall(c->in, c->count, MPI_DOUBLE, c->out, c->count, MPI_DOUBLE, MPI_COMM_WORLD);
}

static long output_length(const call *c) { return (long)c->count * (c->called >= ALLGATHER ? c->ranks : 1); }

static double expected(const call *c, long index)
{
    if (c->called == ALLREDUCE || c->called == REDUCE)
        return c->ranks * (input(0, index) + (c->ranks - 1) / 2.0);
    long offset = c->called == ALLTOALL ? (long)c->rank * c->count : 0;
    return input((int)(index / c->count), offset + index % c->count);
}

static bool is_right(const call *c)
{
    bool has_output = c->called == BCAST ? c->rank != 0 : c->called != REDUCE || c->rank == 0;
    for (long i = 0; has_output && i < output_length(c); i++)
        if (c->out[i] != expected(c, i))
            return false;
    return true;
}

static int ascending(const void *a, const void *b)
{
    return (*(const long long *)a > *(const long long *)b) - (*(const long long *)a < *(const long long *)b);
}

static double median_time(call *c, int calls, bool *right)
{
    long input_length = c->called == ALLTOALL ? output_length(c) : c->count;
    c->in = calloc(input_length, sizeof(double));
    c->out = calloc(output_length(c), sizeof(double));
    long long *times = calloc(UNTIMED_CALLS + calls, sizeof *times);
    for (long i = 0; i < input_length; i++)
        c->in[i] = input(c->rank, i);
    for (int i = 0; i < UNTIMED_CALLS + calls; i++) {
        memset(c->out, 0, output_length(c) * sizeof(double));
        long long start = latest_of_all(clock_ns()) + LEAD_NS;
        wait_until(start);
        run(c);
        long long end = clock_ns();
        wait_until(end + LEAD_NS); /* so that no other message meets a slower rank's */
        times[i] = latest_of_all(end) - start;
        *right &= is_right(c);
    }
    qsort(times + UNTIMED_CALLS, calls, sizeof *times, ascending);
    long long median = times[UNTIMED_CALLS + calls / 2];
    free(times);
    free(c->in);
    free(c->out);
    return (double)median / NANOSECONDS;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    call c = {0};
    MPI_Comm_rank(MPI_COMM_WORLD, &c.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &c.ranks);
    while (argc > 1 && c.called < KINDS && strcmp(names[c.called], argv[1]) != 0)
        c.called++;
    bool right = c.called < KINDS;
    for (int i = 3; i < argc && c.called < KINDS; i++) {
        c.count = (int)(strtol(argv[i], NULL, 10) / (long)sizeof(double));
        double seconds = median_time(&c, (int)strtol(argv[2], NULL, 10), &right);
        if (c.rank == 0)
            printf("%s %.9f\n", argv[i], seconds);
    }
    if (!right)
        fprintf(stderr, "timed_calls: rank %d has a wrong answer\n", c.rank);
    MPI_Finalize();
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
