/* Seeded random machines, placements and algorithm names for property tests. */
#ifndef COLLSIM_TEST_MACHINES_H
#define COLLSIM_TEST_MACHINES_H

#include "schedule/choice.h"

typedef struct {
    uint64_t state;
} dice;

/* From `least` to `most`. */
int roll(dice *d, int least, int most);

/* Ranks placed in blocks, cyclically or at random on a torus, an uneven tree, or hosts with no topology. */
layout *random_layout(dice *d, int ranks, bool torus);

/* The algorithm's name, with random values for its parameters. */
void random_name(dice *d, const collective *which, const algorithm *entry, char name[MAX_NAME_LENGTH]);

#endif
