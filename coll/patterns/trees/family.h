/* Families of trees. Any of them can carry a gather, a scatter, a broadcast or a reduction. */
#ifndef COLL_PATTERNS_TREES_FAMILY_H
#define COLL_PATTERNS_TREES_FAMILY_H

#include "patterns/rounds/script.h"

enum { UNSEGMENTED = 0, NO_PARENT = -1, MAX_TREES = MAX_SLICES, MOST_CHILDREN = 1 << 20, LARGEST_SEGMENT = 1 << 30 };

typedef struct {
    int child, parent;
    int64_t segment; /* in a gather, the child forwards its subtree's blocks in messages of this many bytes */
    int step;        /* the earliest in which the child sends, where an algorithm goes in steps */
} tree_edge;

/* A rank's children come before the rank itself, in the order in which they are expected to send towards the root. */
typedef VECTOR(tree_edge) edge_list;

/* Each tree spans all ranks, and carries an equal part of the data. */
typedef struct {
    int count;
    edge_list trees[MAX_TREES];
    bool twin_roots; /* the last edge joins two roots, which swap their sums */
    int least_steps;
} forest_edges;

typedef struct {
    const layout *where;
    const choice *chosen;
    int root; /* 0 if the collective has none; trees may then choose their own */
    bool commutative;
    int64_t bytes; /* of a block */
} tree_request;

/* How trees that were grown for one root serve another. */
typedef enum {
    BY_ROTATION, /* ranks are counted round from the root */
    BY_SYMMETRY, /* topology/symmetry.h */
    BY_REGROWTH
} rerooting;

typedef struct tree_family {
    void (*grow)(const tree_request *request, forest_edges *forest); /* `forest` has one tree, with no edges */
    rerooting rerooted;
    bool depends_on_size; /* it is grown for the nearest power of two */
} tree_family;

/* Each has its own file, which says which of the parameters below it reads. */
extern const tree_family star_trees, knomial_trees, level_trees, deadline_trees, ripple_trees, spoke_trees,
    fitted_trees, double_trees, striped_trees, kary_trees, torus_trees;

#define RADIX_PARAMETER {"radix", "4", "how many subtrees merge in a round", .least = 2, .most = MOST_CHILDREN}
#define RADIXES_PARAMETER                                                                                      \
    {"radix", "0", "how many groups each stage merges, as in 4-8; 0 for a whole level", .most = MOST_CHILDREN, \
     .list = true}
#define GAP_PARAMETER \
    {"gap", "100", "the spacing of a rank's messages, in percent of a message's cost", .least = 1, .most = 1000}
#define FAN_PARAMETER(fallback) \
    {"fan", fallback, "the most children that a host has; 1 for a chain", .least = 1, .most = MOST_CHILDREN}
#define INNER_PARAMETER(fallback) \
    {"inner", fallback, "the most children that a rank has in its own host", .least = 1, .most = MOST_CHILDREN}

/* Lists the edges of a tree that is given as each rank's parent, small subtrees first. */
edge_list edges_from_parents(const int *parent, int ranks);

#endif
