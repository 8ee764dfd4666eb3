#include "blocks.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { BYTE_PERIOD = 251, NUMBER_PERIOD = 1021 }; /* primes, so that no misplaced segment looks right */

typedef struct {
    int from, to;
    int size;
} block;

int block_size(const program_state *state, int from, int to)
{
    return (int)(state->bytes + (state->uneven ? ((from + to) % 3 - 1) * (state->bytes / 2) : 0));
}

static int block_count(const program_state *state, int from, int to)
{
    return from == EACH_RANK || to == EACH_RANK ? state->ranks : 1;
}

static block block_at(const program_state *state, int from, int to, int index)
{
    block it = {from == EACH_RANK ? index : from, to == EACH_RANK ? index : to};
    it.size = block_size(state, it.from, it.to);
    return it;
}

/* Ranks that are 256 apart differ too. */
static int mark_of(int rank, int odd_factor) { return rank * odd_factor + (rank >> CHAR_BIT); }

static unsigned char byte_of(block it, int index)
{
    enum { SENDER_FACTOR = 37, RECEIVER_FACTOR = 101 };
    return (unsigned char)(mark_of(it.from, SENDER_FACTOR) + mark_of(it.to, RECEIVER_FACTOR) + index % BYTE_PERIOD);
}

void *blocks_empty(const program_state *state, int from, int to)
{
    int64_t total = 0;
    for (int i = 0; i < block_count(state, from, to); i++)
        total += block_at(state, from, to, i).size;
    return program_allocate(total);
}

void *blocks_filled(const program_state *state, int from, int to)
{
    unsigned char *buffer = blocks_empty(state, from, to), *next = buffer;
    for (int i = 0; i < block_count(state, from, to); i++) {
        block it = block_at(state, from, to, i);
        for (int index = 0; index < it.size; index++)
            *next++ = byte_of(it, index);
    }
    return buffer;
}

bool blocks_are_right(const program_state *state, const void *buffer, int from, int to)
{
    const unsigned char *next = buffer;
    for (int i = 0; i < block_count(state, from, to); i++) {
        block it = block_at(state, from, to, i);
        for (int index = 0; index < it.size; index++)
            if (*next++ != byte_of(it, index))
                return false;
    }
    return true;
}

block_list block_list_new(const program_state *state, int from, int to)
{
    int *counts = program_allocate(2 * (int64_t)sizeof(int) * state->ranks), *displacements = counts + state->ranks;
    int64_t total = 0;
    for (int i = 0; i < state->ranks; i++) {
        if (total > INT_MAX) {
            fputs("the blocks together overflow MPI's displacements; give fewer BYTES\n", stderr);
            MPI_Abort(MPI_COMM_WORLD, EXIT_BAD_INPUT);
        }
        counts[i] = block_at(state, from, to, i).size;
        displacements[i] = (int)total;
        total += counts[i];
    }
    return (block_list){counts, displacements};
}

int number_count(const program_state *state) { return (int)(state->bytes / (int64_t)sizeof(double)); }

static double first_ranks_number(int64_t index) { return (double)(index % NUMBER_PERIOD + 1); }

void *numbers_filled(const program_state *state, int blocks)
{
    double *numbers = program_allocate(state->bytes * blocks);
    for (int64_t i = 0; i < (int64_t)number_count(state) * blocks; i++)
        numbers[i] = (state->rank + 1.0) * first_ranks_number(i);
    return numbers;
}

bool sums_are_right(const program_state *state, int ranks, int block_index)
{
    const double *sums = state->receive;
    int64_t first = (int64_t)number_count(state) * block_index;
    for (int i = 0; i < number_count(state); i++)
        if (sums[i] != first_ranks_number(first + i) * ranks * (ranks + 1) / 2)
            return false;
    return true;
}
