#include "patterns/origins.h"

static int block_for(const call_shape *call, int rank) { return call->collective->input.block_per_rank ? rank : 0; }

block_origin from_all_ranks(const call_shape *call, int rank, int block)
{
    (void)block;
    return (block_origin){0, call->ranks, block_for(call, rank)};
}

block_origin from_each_rank(const call_shape *call, int rank, int block)
{
    return (block_origin){block, 1, block_for(call, rank)};
}

block_origin from_the_root(const call_shape *call, int rank, int block)
{
    (void)block;
    return (block_origin){call->root, 1, block_for(call, rank)};
}
