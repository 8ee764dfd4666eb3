/* Ways to factor a machine's levels into the radixes of stages. */
#ifndef COLLSIM_SEARCH_RADIXES_H
#define COLLSIM_SEARCH_RADIXES_H

#include "schedule/choice.h"
#include "topology/grouping.h"

typedef struct {
    int count;
    int at[MAX_LIST_LENGTH];
} radix_list;

typedef VECTOR(radix_list) factorings;

/* Among the groups of one level. */
typedef enum { NARROWEST, MEDIAN, WIDEST } width_kind;

/* How many groups each level of the machine merges, leaving out levels that merge nothing. */
radix_list level_widths(const layout *where, bool rank_order, width_kind kind);

/* Lists that merge all ranks, with radixes from small to large: level by level, host and then the rest, and flat. They
 * differ, and the likeliest come first. The caller frees `at`. */
factorings factorings_of(const layout *where, bool rank_order);

#endif
