/* The ranks that a growing tree has yet to take in, by host and group. */
#ifndef COLL_PATTERNS_TREES_UNREACHED_H
#define COLL_PATTERNS_TREES_UNREACHED_H

#include "base/heap.h"
#include "topology/layout.h"

typedef struct {
    const layout *where;
    int root;
    int *left;     /* by node: ranks not yet reached */
    heap *members; /* by group: its members, the one with the most left first */
    int *next;     /* by host: the position of its next rank */
} unreached;

unreached all_but_root(const layout *where, int root);
void unreached_free(unreached *u);

/* Adds to the ranks left on a host, or with a negative number takes some. */
void unreached_add(unreached *u, int host, int ranks);

/* Takes the ranks of each host beyond the first `most` out of reach, with `sign` -1, or puts them back with +1. */
void unreached_hold_back(unreached *u, int most, int sign);

/* In the nearest group with ranks left, by way of the members with the most left. */
int unreached_nearest_host(unreached *u, int node);

/* The host's next rank. The second also moves on to the one after it. */
int unreached_next_on(unreached *u, int host);
static inline int unreached_take_next_on(unreached *u, int host)
{
    int rank = unreached_next_on(u, host);
    u->next[host]++;
    return rank;
}

#endif
