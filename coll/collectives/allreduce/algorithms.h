#ifndef COLL_ALLREDUCE_ALGORITHMS_H
#define COLL_ALLREDUCE_ALGORITHMS_H

#include "schedule/choice.h"

void allreduce_recursive_doubling(schedule *s, const choice *chosen);
void allreduce_rabenseifner(schedule *s, const choice *chosen);
void allreduce_ring(schedule *s, const choice *chosen);
void allreduce_segmented_ring(schedule *s, const choice *chosen);
void allreduce_reduce_bcast(schedule *s, const choice *chosen);
void allreduce_circulant(schedule *s, const choice *chosen);
void allreduce_bine(schedule *s, const choice *chosen);
void allreduce_double_tree(schedule *s, const choice *chosen);
void allreduce_fitted_tree(schedule *s, const choice *chosen);
void allreduce_mixed(schedule *s, const choice *chosen);
void allreduce_bucket(schedule *s, const choice *chosen);

bool allreduce_mixed_serves(const choice *chosen, call_shape call, reason *why);

/* The ring's phases, on segments of the data one after the other. */
void ring_in_segments(schedule *s, int64_t segments);

#endif
