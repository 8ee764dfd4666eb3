/* Waiting without burning a core, which another rank may need. All that differs in simulation is here too. */
#ifndef COLLSIM_MEASURE_NETWORK_WAITING_H
#define COLLSIM_MEASURE_NETWORK_WAITING_H

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>

/* In simulation, times are exact, all clocks agree, waiting is free and every message costs us real time. */
#ifdef SMPI_H
enum { SIMULATED = true };
#else
enum { SIMULATED = false };
#endif

/* How long to sleep between two looks at a request, in seconds, or one of these. */
enum {
    NO_NAPS = 0,
    GROWING_NAPS = -1 /* the longer the wait, the longer the naps */
};

/* Gives the index of a request that has ended, or MPI_UNDEFINED if none is active. */
int wait_for_any(int count, MPI_Request *requests, double nap);
void wait_for_all(int count, MPI_Request *requests, double nap);

void receive_napping(void *buffer, int bytes, int from, int tag, double nap);

/* Whether it ends within that time. */
bool ends_within(MPI_Request *request, double seconds);

/* Until MPI_Wtime gives `time`. */
void sleep_until(double time);

/* Zeroed memory for messages. Simulated ranks share theirs, so that no bytes are copied. */
void *message_memory_new(size_t bytes);
void message_memory_free(void *memory);

#endif
