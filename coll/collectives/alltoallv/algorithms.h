#ifndef COLL_COLLECTIVES_ALLTOALLV_ALGORITHMS_H
#define COLL_COLLECTIVES_ALLTOALLV_ALGORITHMS_H

#include "runtime/direct.h"

/* Moves the blocks that have at least `least` bytes. */
int alltoallv_straight(const direct_call *call, int64_t least);

int alltoallv_pairwise(const direct_call *call);
int alltoallv_bruck(const direct_call *call);
int alltoallv_levels(const direct_call *call);

#endif
