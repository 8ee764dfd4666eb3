/* The additive tree that fits the routes between units best. It runs inside a SimGrid query. */
#ifndef COLLSIM_PLATFORM_DERIVE_ROUTE_TREE_H
#define COLLSIM_PLATFORM_DERIVE_ROUTE_TREE_H

#include "platform/derive/network.h"

/* Cost shapes the tree: latency, plus the time to push a small message through each link. */
typedef struct {
    double cost, latency;
} distance;

typedef struct {
    int parent, first_child, next_sibling; /* -1 for none */
    int some_unit;                         /* one that is below it */
    distance edge;                         /* to the parent */
} branch;

/* Gives branches: first the units, under their own numbers, then the junctions. Each connected part of the machine is
 * one tree, rooted at its centre. */
GArray *route_tree_new(const machine *m, const GArray *units);

static inline branch *branch_at(const GArray *tree, int index) { return &g_array_index(tree, branch, index); }

#endif
