/* The aggregation algorithms. Each is a direct function, whose call is an aggregate_call. */
#ifndef COLL_AGGREGATE_ALGORITHMS_H
#define COLL_AGGREGATE_ALGORITHMS_H

#include "collectives/aggregate/bundle.h"
#include "collectives/aggregate/rank_tree.h"
#include "collectives/gatherv/algorithms.h"

/* `held` starts with the rank's own blob, and at the root ends with all, in any order. */
typedef struct {
    int root;
    bundle *held;
} aggregate_call;

typedef int direct_function(coll_context *context, const choice *chosen, void *arguments);
direct_function aggregate_flat, aggregate_in_node, aggregate_balanced, aggregate_by_bytes;
direct_function aggregate_knomial, aggregate_levels, aggregate_deadline;
direct_function gatherv_knomial, gatherv_levels, gatherv_deadline, gatherv_adaptive;

/* As many as were asked for and fit, or for 0 ⌊√ranks⌋. */
int group_count(int ranks, int64_t asked);

/* Gives the root every rank's size, by its position in `flat`, and the others NULL. */
int gather_sizes(coll_context *context, const rank_tree *flat, int64_t size, int64_t **sizes);

typedef struct {
    int root;
    int64_t segment;         /* a leader forwards once it holds this much; 0 to wait for its whole subtree */
    int64_t direct;          /* a blob this large goes straight to the root; 0 for none */
    const block_map *blocks; /* at the root of a gatherv, where blobs go in place of the bundle */
} relay_plan;

int relay_along(tree_view view, relay_plan plan, bundle *held);

#endif
