/* Origins of output blocks (schedule/collective.h) that several descriptors share. */
#ifndef COLL_PATTERNS_ORIGINS_H
#define COLL_PATTERNS_ORIGINS_H

#include "schedule/collective.h"

/* Where an input has a block for each rank, these all take the receiver's. */
block_origin from_all_ranks(const call_shape *call, int rank, int block); /* reduced */
block_origin from_each_rank(const call_shape *call, int rank, int block); /* block i from rank i */
block_origin from_the_root(const call_shape *call, int rank, int block);

#endif
