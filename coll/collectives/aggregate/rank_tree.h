/* A tree of ranks, indexed so that a rank finds its own part without a search. */
#ifndef COLL_AGGREGATE_RANK_TREE_H
#define COLL_AGGREGATE_RANK_TREE_H

#include "collectives/gather/tree.h"
#include "runtime/context.h"

typedef struct {
    int rank, parent; /* the root's parent is -1 */
    int ranks;        /* in its subtree */
    int step;         /* in which it sends, from 1; the root has the last step */
} branch;

/* What one rank needs of a tree. */
typedef struct {
    branch self;
    int parent_ranks;
    int child_count;
    const branch *children;
} tree_view;

typedef struct rank_tree {
    char name[MAX_NAME_LENGTH];
    int root;
    branch *of_rank;
    branch *children; /* of rank r from first_child[r] to first_child[r + 1], in the order in which they send */
    int *first_child;
    int *position, *rank_at; /* depth first, so that every subtree is one range */
} rank_tree;

/* `steps` has a 0 for each rank. A rank that keeps it sends one step after its last child. */
typedef gather_tree tree_maker(const layout *where, int root, const choice *chosen, int *steps);

/* From the context's cache, if it is there. It stays valid until the next call. */
const rank_tree *rank_tree_of(coll_context *context, const choice *chosen, int root, tree_maker *make);
tree_view rank_tree_view(const rank_tree *tree, int rank);

tree_maker flat_edges;

#endif
