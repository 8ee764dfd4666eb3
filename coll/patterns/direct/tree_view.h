/* What one rank of a direct function needs of a tree. */
#ifndef COLL_PATTERNS_DIRECT_TREE_VIEW_H
#define COLL_PATTERNS_DIRECT_TREE_VIEW_H

#include "patterns/trees/rank_tree.h"
#include "runtime/direct.h"

typedef struct {
    branch self;
    int parent_ranks; /* in the parent's subtree */
    int child_count;
    branch *children;
} tree_view;

#define SIZE_PARAMETER \
    {"size", "64", "the bytes a rank that the tree is shaped for", .least = 1, .most = LARGEST_SEGMENT}

/* A tree of this family for the call's root. It reads `size`. */
forest direct_forest(const direct_call *call, const tree_family *family);

/* With the ranks of this call. The caller frees `children`. */
tree_view tree_view_of(const forest *placed, int rank);

#endif
