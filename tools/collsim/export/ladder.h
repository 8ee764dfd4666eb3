/* Turns times into rules: ranges of sizes, each with one algorithm. */
#ifndef COLLSIM_EXPORT_LADDER_H
#define COLLSIM_EXPORT_LADDER_H

#include "export/timings.h"

/* An algorithm that an MPI library can be told to run. */
typedef struct native {
    const char *name;
    const char *model; /* the candidate that is timed in its place */
    const collective *collective;
    bool needs_commutative;
    int id, segment; /* Open MPI's numbers for it */
    /* If the model depends on the size. NULL where it should not be chosen. */
    const char *(*model_at)(const struct native *self, const timings *t, int64_t bytes);
} native;

/* What rules may choose from. */
typedef struct {
    const native *natives; /* ended by one with no name; NULL for libcoll's catalog */
    bool commutative;      /* operators may be assumed to commute */
    bool one_for_all_sizes;
} repertoire;

typedef struct {
    int64_t from;
    const char *name; /* NULL leaves the call to the library; otherwise it lasts as long as the timings */
} rung;

/* An array of rung that starts from 0. */
GArray *ladder_build(timings *t, const repertoire *from);

/* The one algorithm that is least behind the best, on average over these rank counts and their sizes. May be NULL. */
const char *ladder_compromise(timings *all, int count, const repertoire *from);

/* Notes how far the rules are from the best: at the study's sizes and, for libcoll, at sizes that they never saw. */
void ladder_assess(timings *t, const repertoire *from, const GArray *ladder);

const native *native_find(const repertoire *from, const collective *which, const char *name);

#endif
