/* The example programs' data: blocks that say whom they are from and for, so that any rank can check them. */
#ifndef COLL_PROGRAMS_BLOCKS_H
#define COLL_PROGRAMS_BLOCKS_H

#include "program.h"

/* For a block's sender or receiver: the buffer has one block for each rank, in rank order. */
enum { EACH_RANK = -1 };
/* For a block's receiver: all get the same block. */
enum { ANY_RANK = 0 };

/* Blocks of bytes. In an uneven program they have 50%, 100% or 150% of the mean, by turns. */
int block_size(const program_state *state, int from, int to);
void *blocks_filled(const program_state *state, int from, int to);
void *blocks_empty(const program_state *state, int from, int to);
bool blocks_are_right(const program_state *state, const void *buffer, int from, int to);

block_list block_list_new(const program_state *state, int from, int to);

/* Blocks of doubles. The right sums are those of ranks 0 to `ranks` - 1. */
int number_count(const program_state *state);
void *numbers_filled(const program_state *state, int blocks);
bool sums_are_right(const program_state *state, int ranks, int block_index);

#endif
