/* Blocks of unknown sizes, up a tree. */
#ifndef COLL_PATTERNS_DIRECT_RELAY_H
#define COLL_PATTERNS_DIRECT_RELAY_H

#include "patterns/direct/blobs.h"
#include "patterns/direct/tree_view.h"

typedef struct {
    int root;
    int64_t segment;         /* a leader forwards once it holds this much; 0 to wait for its whole subtree */
    int64_t direct;          /* a blob this large goes straight to the root; 0 for none */
    const block_map *blocks; /* at a root that knows the sizes, where blobs go in place of `held` */
} relay_plan;

/* `held` starts with the rank's own blob, and at the root ends with all, in any order. */
int relay_along(tree_view view, relay_plan plan, blob_set *held);

/* Along the algorithm's tree. It reads `segment` and `direct`. */
int relay_up_tree(const direct_call *call);

#define FORWARD_PARAMETER \
    {"segment", "0", "a leader forwards once it holds this many bytes; 0 to wait for all", .most = LARGEST_SEGMENT}
#define DIRECT_PARAMETER                                                                         \
    {"direct", "0", "a block of at least this many bytes goes straight to the root; 0 for none", \
     .most = LARGEST_SEGMENT}

/* clang-format off */
/* Rows for a collective's list of algorithms. */
#define RELAY_ALGORITHMS \
    {"knomial", "Up a k-nomial tree, sizes with the data", \
     .parameters = {RADIX_PARAMETER, FORWARD_PARAMETER, DIRECT_PARAMETER}, \
     .direct = relay_up_tree, .tree = &knomial_trees}, \
    {"levels", "Up a tree that follows hosts and switches, sizes with the data", \
     .parameters = {RADIXES_PARAMETER, FORWARD_PARAMETER, DIRECT_PARAMETER}, \
     .direct = relay_up_tree, .tree = &level_trees}, \
    {"deadline", "Up the tree that ends soonest for short blocks, sizes with the data", \
     .parameters = {SIZE_PARAMETER, GAP_PARAMETER, DIRECT_PARAMETER}, \
     .direct = relay_up_tree, .tree = &deadline_trees}, \
    {"spokes", "Streams over all of the root's links on a torus, sizes with the data", NEEDS_TORUS, \
     .parameters = {FORWARD_PARAMETER}, .direct = relay_up_tree, .tree = &spoke_trees}
/* clang-format on */

#endif
