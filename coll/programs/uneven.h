/* The uneven data of the gatherv and aggregate programs. */
#ifndef COLL_PROGRAMS_UNEVEN_H
#define COLL_PROGRAMS_UNEVEN_H

#include "program.h"

/* 50%, 100% and 150% of the mean, by turns. */
static inline int64_t uneven_size(const program_state *state, int rank)
{
    return state->bytes + (rank % 3 - 1) * (state->bytes / 2);
}

static inline unsigned char uneven_byte(int rank, int64_t index) { return (unsigned char)(rank * 41 + index % 251); }

static inline void uneven_fill(program_state *state)
{
    unsigned char *send = state->send = program_allocate(uneven_size(state, state->rank));
    for (int64_t i = 0; i < uneven_size(state, state->rank); i++)
        send[i] = uneven_byte(state->rank, i);
}

static inline bool uneven_correct(const program_state *state)
{
    const unsigned char *next = state->receive;
    for (int rank = 0; rank < state->ranks && state->rank == 0; rank++)
        for (int64_t i = 0; i < uneven_size(state, rank); i++)
            if (*next++ != uneven_byte(rank, i))
                return false;
    return true;
}

#endif
