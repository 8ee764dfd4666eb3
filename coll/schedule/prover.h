/* Proves a schedule right without MPI:
 * - each send has its receive, and nothing waits in a cycle, even if no message is buffered;
 * - steps stay inside their buffers, and those that touch the same units or that a limit keeps apart are ordered;
 * - each rank ends with what its collective's descriptor says: each contribution exactly once, in rank order unless
 *   the operator commutes;
 * - ranks that hold the same reduction bracket it alike, so floating-point results are bit-identical. */
#ifndef COLL_SCHEDULE_PROVER_H
#define COLL_SCHEDULE_PROVER_H

#include "schedule/schedule.h"

/* The schedule holds all ranks. */
bool schedule_prove(const schedule *s, reason *why);

/* Only the first and the third of those, for steps that are not libcoll's own. */
bool schedule_prove_answer(const schedule *s, reason *why);

#endif
