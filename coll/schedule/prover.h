/* Proves a schedule right without MPI:
 * - each send has its receive, and nothing waits in a cycle, even if no message is buffered;
 * - steps that touch the same units are ordered, and so are those that the fair-play limits keep apart;
 * - each contribution arrives exactly once, in rank order unless the operator commutes;
 * - all ranks bracket each element's reduction alike, so floating-point results are bit-identical. */
#ifndef COLL_CORE_PROVER_H
#define COLL_CORE_PROVER_H

#include "schedule/schedule.h"

/* The schedule holds all ranks. */
bool schedule_prove(const schedule *s, reason *why);

#endif
