/* Turns times into rules: ranges of sizes, each with one algorithm. */
#ifndef COLLSIM_EXPORT_SIZE_RULES_H
#define COLLSIM_EXPORT_SIZE_RULES_H

#include "collectives/facts.h"
#include "export/timings.h"

/* What rules may choose from. */
typedef struct {
    const native *natives; /* ended by one with no name; NULL for libcoll's catalog */
    bool commutative;      /* operators may be assumed to commute */
    bool one_for_all_sizes;
    bool library_may_keep; /* where a native that may not be named is the fastest, the library keeps the call */
} repertoire;

typedef struct {
    int64_t from;
    const char *name; /* NULL leaves the call to the library; otherwise it lasts as long as the timings */
} size_rule;

/* An array of size_rule that starts from 0. */
GArray *size_rules_build(timings *t, const repertoire *from);

/* The one algorithm that is least behind the best, on average over these rank counts and their sizes. May be NULL. */
const char *size_rules_compromise(timings *all, int count, const repertoire *from);

/* Notes how far the rules are from the best at the study's sizes. */
void size_rules_assess(timings *t, const repertoire *from, const GArray *rules);

/* The same at sizes that they never saw, each of which it has to study. */
void size_rules_assess_unseen(timings *t, const repertoire *from, const GArray *rules);

const native *native_find(const repertoire *from, const char *name);

#endif
