/* The trees that gathers run along. */
#ifndef COLL_GATHER_TREE_H
#define COLL_GATHER_TREE_H

#include "schedule/choice.h"

enum { UNSEGMENTED = 0 };

typedef struct {
    int child, parent;
    int64_t segment; /* the child forwards its subtree's blocks in messages of this many bytes */
} tree_edge;

/* A rank's children come before the rank itself, in the order in which they are expected to send. */
typedef VECTOR(tree_edge) gather_tree;

/* The ranks are counted round from the root. A radix of `ranks` or more gives a star. */
gather_tree knomial_tree(int ranks, int root, int64_t radix);

/* Stage i merges groups (core/grouping.h) by item i of `radixes`. The last item of each list repeats. */
gather_tree level_tree(const layout *where, int root, const argument *radixes, const argument *segments);

/* From the start of sending one block to the end of receiving it; and a percentage of what it costs the receiver. */
double block_time(const layout *where, int from, int to, int64_t block_bytes);
double receive_gap(const layout *where, int root, int64_t block_bytes, int percent);

/* The tree that ends soonest for short blocks. deadline.c explains the gap. */
gather_tree deadline_tree(const layout *where, int root, int64_t block_bytes, int gap_percent);

/* Gives the steps, and frees the tree. */
void gather_along(schedule *s, gather_tree tree);

#endif
