/* One clock for all ranks, so that they can enter a call at the same instant. A barrier lets them go tens of
 * microseconds apart, which is longer than many calls take. */
#ifndef COLLSIM_MEASURE_RACE_SHARED_CLOCK_H
#define COLLSIM_MEASURE_RACE_SHARED_CLOCK_H

#include <mpi.h>
#include <stdbool.h>

/* Collective. Clocks drift, so call it again now and then. */
void shared_clock_set(MPI_Comm comm);

/* Seconds, as rank 0 of that communicator counts them. */
double shared_clock(void);

/* It leaves the core to others for as long as it safely can. */
void shared_clock_wait(double until);

/* For how long a busy host may keep a rank from its core. */
double longest_stall(void);

/* Whether a call takes the same time whenever it is made, as in a simulation that charges nothing for computing. */
bool clock_is_exact(void);

/* A barrier that leaves the core to others. */
void idle_barrier(MPI_Comm comm);

#endif
