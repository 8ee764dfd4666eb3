/* Merges a lineup into ever larger groups, a radix at a time, along the machine's levels.
 *
 * A merge stays inside the lowest level that still has `radix` groups side by side, and there cuts each run of groups
 * into the fewest even parts of at most `radix`. So 4, 8, 8 on hosts of 4 ranks and switches of 8 hosts merges hosts,
 * then switches, then 8 switches, and any other sequence of radixes also works on any machine. */
#ifndef COLL_TOPOLOGY_GROUPING_H
#define COLL_TOPOLOGY_GROUPING_H

#include "topology/layout.h"

/* As a radix: all that is left of the lowest level that is not yet merged. */
enum { WHOLE_LEVEL = 0 };

typedef struct {
    int count;
    int level;   /* each group lies inside one group of this level of the machine */
    int *start;  /* group i is lineup positions [start[i], start[i + 1]) */
    int *member; /* and was merged from groups [member[i], member[i + 1]) of the grouping before */
} grouping;

/* Each rank alone. */
grouping grouping_first(const lineup *row);
grouping grouping_merge(const lineup *row, const grouping *before, int radix);
void grouping_free(grouping *groups);

/* The most groups that are side by side inside one group of the machine's `level`. */
int grouping_longest_run(const lineup *row, const grouping *groups, int level);

/* Radixes as equal as can be, that together merge `size` groups. */
void even_radixes(int size, int stages, int *radixes);

#endif
