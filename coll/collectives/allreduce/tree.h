/* Phases that reduce up a tree and broadcast down it, segment after segment. */
#ifndef COLL_ALLREDUCE_TREE_H
#define COLL_ALLREDUCE_TREE_H

#include "schedule/schedule.h"

enum { MAX_TREES = 2, NO_PARENT = -1 };

/* Each tree takes an equal part of the data, and is given as every rank's parent. Two ranks that are each other's
 * parent are twin roots: they swap their sums. Rank order is kept if every subtree holds consecutive ranks. */
void reduce_and_broadcast(schedule *s, int *const parents[], int trees, int64_t segments);

#endif
