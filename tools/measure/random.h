/* Knuth's linear congruential generator. It is quick, and gives the same numbers on every rank and machine. */
#ifndef COLLSIM_MEASURE_RANDOM_H
#define COLLSIM_MEASURE_RANDOM_H

#include <stdint.h>

static inline uint64_t random_next(uint64_t state) { return state * 6364136223846793005U + 1442695040888963407U; }

/* The low bits of a state soon repeat, so numbers come from its top. `count` is from 1 to 64. */
static inline uint64_t random_top_bits(uint64_t state, int count) { return state >> (64 - count); }

/* Where all 64 are needed, the high half is mixed into the low. */
static inline uint64_t random_all_bits(uint64_t state) { return state ^ random_top_bits(state, 32); }

/* Advances the state. */
static inline int random_below(uint64_t *state, int limit)
{
    enum { FRACTION_BITS = 32 };
    *state = random_next(*state);
    return (int)(random_top_bits(*state, FRACTION_BITS) * (uint64_t)limit >> FRACTION_BITS);
}

#endif
