#include "measure/race/shared_clock.h"

#include <math.h>
#include <sched.h>
#include <time.h>

enum { CLOCK_TAG = 1, EXCHANGES = 6 };

#ifdef SMPI_H
/* Simulated ranks have one clock already, and MPI_Wtime would advance it. */
extern double simgrid_get_clock(void);
extern void sg_actor_sleep_until(double time);
extern int sg_cfg_get_boolean(const char *name);

void shared_clock_set(MPI_Comm comm) { (void)comm; }
double shared_clock(void) { return simgrid_get_clock(); }
void shared_clock_wait(double until) { sg_actor_sleep_until(until); }
void idle_barrier(MPI_Comm comm) { MPI_Barrier(comm); }
double longest_stall(void) { return 0; }
bool clock_is_exact(void) { return !sg_cfg_get_boolean("smpi/simulate-computation"); }
#else
static const double WAKING_S = 2e-4, NAP_S = 0.01;
static const double A_FEW_TIME_SLICES_S = 0.05;
static double offset;

double longest_stall(void) { return A_FEW_TIME_SLICES_S; }
bool clock_is_exact(void) { return false; }

double shared_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec + offset;
}

/* The other's answer was read between our question and its return, which bounds the difference from both sides. */
static void learn_time(MPI_Comm comm, int from)
{
    double least = -INFINITY, most = INFINITY, theirs;
    for (int i = 0; i < EXCHANGES; i++) {
        double asked = shared_clock();
        MPI_Sendrecv(NULL, 0, MPI_BYTE, from, CLOCK_TAG, &theirs, 1, MPI_DOUBLE, from, CLOCK_TAG, comm,
                     MPI_STATUS_IGNORE);
        least = fmax(least, theirs - shared_clock());
        most = fmin(most, theirs - asked);
    }
    /* Ranks of one host agree exactly, and stay so. */
    if (least > 0 || most < 0)
        offset += (least + most) / 2;
}

static void tell_time(MPI_Comm comm, int to)
{
    for (int i = 0; i < EXCHANGES; i++) {
        MPI_Recv(NULL, 0, MPI_BYTE, to, CLOCK_TAG, comm, MPI_STATUS_IGNORE);
        double now = shared_clock();
        MPI_Send(&now, 1, MPI_DOUBLE, to, CLOCK_TAG, comm);
    }
}

/* Down a binomial tree. */
void shared_clock_set(MPI_Comm comm)
{
    int rank, ranks, reach = 1;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
    while (reach < ranks && !(rank & reach))
        reach *= 2;
    if (rank > 0)
        learn_time(comm, rank - reach);
    for (reach /= 2; reach > 0; reach /= 2)
        if (rank + reach < ranks)
            tell_time(comm, rank + reach);
}

static void nap(double seconds)
{
    nanosleep(&(struct timespec){(time_t)seconds, (long)(1e9 * fmod(seconds, 1))}, NULL);
}

void shared_clock_wait(double until)
{
    for (double left; (left = until - shared_clock()) > 0;)
        if (left > WAKING_S)
            nap(left - WAKING_S / 2);
        else
            sched_yield();
}

void idle_barrier(MPI_Comm comm)
{
    enum { TESTS_BETWEEN_NAPS = 20 };
    MPI_Request request;
    MPI_Ibarrier(comm, &request);
    for (int ended = 0, tests = 1; !ended; tests++) {
        MPI_Test(&request, &ended, MPI_STATUS_IGNORE);
        if (!ended && tests % TESTS_BETWEEN_NAPS == 0)
            nap(NAP_S);
    }
}
#endif
