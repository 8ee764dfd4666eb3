/* Patterns in two phases. The first leaves each part of the data, reduced, with one owner; the second spreads the
 * parts from their owners to all. An allreduce is both, a reduce-scatter the first, and an allgather the second. */
#ifndef COLL_PATTERNS_ROUNDS_PHASES_H
#define COLL_PATTERNS_ROUNDS_PHASES_H

#include "patterns/rounds/outline.h"

/* The descriptor tells which phases a collective needs: one whose ranks start or end with a block each skips one. */
static inline bool needs_scatter(const collective *c) { return !c->output.block_per_rank; }
static inline bool needs_gather(const collective *c) { return !c->input.block_per_rank; }

/* Each has its own file. They run on any of these collectives. */
void run_ring(schedule *s, const choice *chosen);
void run_ring_in_segments(schedule *s, const choice *chosen, int64_t segments);
void run_circulant(schedule *s, const choice *chosen);

/* The catalog's rows for a collective with one phase. */
extern const algorithm one_phase_algorithms[];

#endif
