/* What rules may choose from, and how fast each choice is. */
#ifndef COLLSIM_EXPORT_REPERTOIRE_H
#define COLLSIM_EXPORT_REPERTOIRE_H

#include "collectives/facts.h"
#include "export/timings.h"

/* What neighbouring sizes may lose by sharing a rule. */
static const double SHARING_COST = 1.02;

typedef struct {
    const native *natives; /* ended by one with no name; NULL for libcoll's catalog */
    bool commutative;      /* operators may be assumed to commute */
    bool one_for_all_sizes;
    bool library_may_keep; /* where a native that may not be named is the fastest, the library keeps the call */
} repertoire;

const native *native_find(const repertoire *from, const char *name);

/* The algorithm that is simulated for this choice, or NULL. */
const char *repertoire_model(const timings *t, const repertoire *from, const char *name, int64_t bytes);

/* As timings_of, for a choice. */
double repertoire_time(timings *t, const repertoire *from, const char *name, int64_t bytes, double limit);

/* NULL if the library should keep the call. */
const char *repertoire_winner(timings *t, const repertoire *from, int64_t bytes);

#endif
