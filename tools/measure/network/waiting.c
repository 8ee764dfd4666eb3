#include "measure/network/waiting.h"

#include "measure/network/hierarchy/basics.h"

#include <math.h>
#include <string.h>
#include <time.h>

#ifdef SMPI_H
/* What smpicc would put in its place. */
int smpi_nanosleep(const struct timespec *length,
                   struct timespec *left); /* NOLINT(readability-redundant-declaration) */
#define nanosleep smpi_nanosleep
#endif

static const double SHORTEST_NAP = 50e-6, LONGEST_NAP = 4e-3, WAITS_IN_A_NAP = 1.0 / 16;
static const double OVERSLEEP = 150e-6; /* that the kernel may add */

static void sleep_for(double seconds)
{
    struct timespec length = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    nanosleep(&length, NULL);
}

static void take_nap(double nap, double waiting_since)
{
    if (nap == GROWING_NAPS)
        nap = fmin(LONGEST_NAP, fmax(SHORTEST_NAP, WAITS_IN_A_NAP * (MPI_Wtime() - waiting_since)));
    sleep_for(nap);
}

int wait_for_any(int count, MPI_Request *requests, double nap)
{
    int index, ended = false;
    if (SIMULATED || nap == NO_NAPS) {
        MPI_Waitany(count, requests, &index, MPI_STATUS_IGNORE);
        return index;
    }
    for (double since = MPI_Wtime();; take_nap(nap, since)) {
        MPI_Testany(count, requests, &index, &ended, MPI_STATUS_IGNORE);
        if (ended)
            return index;
    }
}

void wait_for_all(int count, MPI_Request *requests, double nap)
{
    for (int i = 0; i < count; i++)
        wait_for_any(1, &requests[i], nap);
}

void receive_napping(void *buffer, int bytes, int from, int tag, double nap)
{
    MPI_Request request;
    MPI_Irecv(buffer, bytes, MPI_BYTE, from, tag, MPI_COMM_WORLD, &request);
    wait_for_any(1, &request, nap);
} /* NOLINT(clang-analyzer-optin.mpi.MPI-Checker): it knows neither MPI_Waitany nor MPI_Testany */

bool ends_within(MPI_Request *request, double seconds)
{
    int ended;
    double start = MPI_Wtime();
    if (SIMULATED)
        sleep_for(seconds);
    for (;; take_nap(GROWING_NAPS, start)) {
        bool is_last_look = SIMULATED || MPI_Wtime() > start + seconds;
        MPI_Test(request, &ended, MPI_STATUS_IGNORE);
        if (ended || is_last_look)
            return ended;
    }
}

void sleep_until(double time)
{
    double sleep = time - MPI_Wtime() - (SIMULATED ? 0 : OVERSLEEP);
    if (sleep > 0)
        sleep_for(sleep);
    while (!SIMULATED && MPI_Wtime() < time)
        continue;
}

#ifdef SMPI_H
void *message_memory_new(size_t bytes) { return SMPI_SHARED_MALLOC(bytes); }
void message_memory_free(void *memory) { SMPI_SHARED_FREE(memory); }
#else
void *message_memory_new(size_t bytes)
{
    void *memory = allocate_zeroed(bytes, 1);
    explicit_bzero(memory, bytes); /* so that no page is first touched while it is timed */
    return memory;
}
void message_memory_free(void *memory) { free(memory); }
#endif
