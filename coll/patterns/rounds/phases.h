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
void run_segmented_ring(schedule *s, const choice *chosen);
void run_circulant(schedule *s, const choice *chosen);

#define RING_SEGMENT_PARAMETER {"segment", "1MiB", "the most bytes in a message", .least = 1, .most = MAX_MESSAGE_BYTES}
/* Wider rounds send what an s stage of `mixed` does. */
enum { WIDEST_SKIP = 8 };

#define SKIPS_PARAMETER                                                                                              \
    {"radix",           "2", "by what factor the skips change from round to round", .least = 2, .most = WIDEST_SKIP, \
     .rarely_set = true}

/* The catalog's rows for a collective with one phase. */
extern const algorithm one_phase_algorithms[];

#endif
