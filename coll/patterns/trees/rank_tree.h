/* Trees indexed so that a rank finds its own part without a search. They are kept, and serve other roots and sizes. */
#ifndef COLL_PATTERNS_TREES_RANK_TREE_H
#define COLL_PATTERNS_TREES_RANK_TREE_H

#include "patterns/trees/family.h"
#include "topology/symmetry.h"

typedef struct {
    int rank, parent; /* the root's parent is NO_PARENT */
    int ranks;        /* in its subtree */
    int step;         /* in which it sends, from 1; the root has the last step */
    int depth;        /* a twin root's is 0 */
    int segment;
} branch;

typedef struct {
    int root, height;
    bool has_segments;
    branch *of_rank;
    branch *children; /* of rank r from first_child[r] to first_child[r + 1], in the order in which they send */
    int *first_child;
    int *position, *rank_at; /* depth first, so that every subtree is one range */
    int *in_a_row;           /* by position: how many consecutive ranks start there */
} rank_tree;

/* The trees speak of the ranks that they were grown for. `labels` takes those to the ranks of this call. */
typedef struct {
    int count;
    const rank_tree *trees;
    relabeling labels;
} forest;

/* Valid as long as the cache's patterns are. */
forest forest_for(pattern_cache *patterns, const tree_family *family, tree_request request);

static inline int child_count(const rank_tree *tree, int rank)
{
    return tree->first_child[rank + 1] - tree->first_child[rank];
}
static inline const branch *children_of(const rank_tree *tree, int rank)
{
    return &tree->children[tree->first_child[rank]];
}

#endif
