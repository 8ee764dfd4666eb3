/* Hangs a forest of switches from one top. */
#ifndef COLLSIM_PLATFORM_IMPORT_ROOTS_H
#define COLLSIM_PLATFORM_IMPORT_ROOTS_H

#include "platform/import/graph.h"

typedef struct {
    int parent;        /* -1 for the top, and for a switch that no route between hosts crosses */
    graph_edge uplink; /* with no cables if it only joins trees that were apart */
} rooted_switch;

typedef struct {
    GArray *switches; /* the forest's nodes, and then any that had to be added */
    int top;
    int tree_count; /* if more than one, the top was added to join them */
} rooted_tree;

/* Each tree's top is its node of the highest level, or of those the one that splits the hosts most evenly. */
rooted_tree roots_choose(const graph *forest, const int *host_counts, const int *level);
void rooted_tree_clear(rooted_tree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rooted_tree, rooted_tree_clear)

static inline rooted_switch *rooted_at(const rooted_tree *tree, int node)
{
    return &g_array_index(tree->switches, rooted_switch, node);
}

#endif
