/* Open MPI's trees. Their nodes are numbered from 0 at the top, and children come in the order of a broadcast's sends.
 */
#ifndef COLL_PATTERNS_OPENMPI_SHAPES_H
#define COLL_PATTERNS_OPENMPI_SHAPES_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct {
    int parent; /* of any node but the top */
    VECTOR(int) children;
} tree_node;

typedef struct {
    const char *name;
    tree_node (*node_at)(int node, int nodes, int fan);
    bool keeps_rank_order;      /* its top is the last rank, whatever the root, and its nodes count down from there */
    bool reduces_last_to_first; /* a reduction takes the children in reverse */
} tree_shape;

/* NULL if there is none of that name. */
const tree_shape *tree_shape_find(const char *name);

#endif
