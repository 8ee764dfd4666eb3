/* The calls of one simulated trial: when each starts, how long it takes, and whether its answer is right.
 *
 * An MPI library's algorithm or a plug-in is first called once to warm up. Then come the timed calls, and for a
 * collective without data those with a late rank. The order and the clock are those of tools/bench/probe.c, since
 * SimGrid's times depend on how it rounds them and on the order in which ranks wake. */
#ifndef COLLSIM_SIMGRID_CALLS_H
#define COLLSIM_SIMGRID_CALLS_H

#include "measure/measurement.h"
#include "measure/trial.h"

/* Calls start at multiples of this, long after whatever came before has died down. */
enum { CALL_PERIOD_S = 1000 };

/* Each rank, once, before the server forks. */
void calls_enrol(int rank, int ranks);

/* In a child, by an actor that is no rank. */
void calls_begin(const trial *t);

/* Waits for the next call and makes it. The last rank to leave the last call answers the trial and ends the process. */
void calls_take_part(int rank);

/* The measurement of a simulation that ended before its ranks did. */
measurement calls_deadlock(void);

#endif
