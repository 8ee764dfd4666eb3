#ifndef COLL_COLLECTIVES_AGGREGATE_ALGORITHMS_H
#define COLL_COLLECTIVES_AGGREGATE_ALGORITHMS_H

#include "patterns/direct/relay.h"

/* groups.c */
extern const tree_family flat_steps, host_steps, balanced_steps;

/* As many as `groups` asks for and fit, or for 0 ⌊√ranks⌋. */
int group_count(int ranks, const choice *chosen);

/* baselines.c */
int aggregate_in_steps(const direct_call *call, const tree_family *family);
int aggregate_baseline(const direct_call *call);

/* Gives the root every rank's size, counted round from itself, and the others NULL. */
int gather_sizes(const direct_call *call, int64_t **sizes);

int aggregate_by_bytes(const direct_call *call);

#endif
