/* A trial that the player times. A schedule needs no ranks for that. A built-in is first recorded on each rank.
 * Where either cannot be played, or a built-in that needs a check cannot be proved, the answer is `unsupported`. */
#ifndef COLLSIM_SIMGRID_PLAYING_H
#define COLLSIM_SIMGRID_PLAYING_H

#include "measure/trial.h"

/* In a child. It returns only if the ranks must now take part. */
void playing_begin(const trial *t, double start);

/* The last rank answers the trial and ends the process. */
void playing_take_part(int rank);

#endif
