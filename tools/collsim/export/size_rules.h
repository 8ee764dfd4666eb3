/* Turns times into rules: ranges of sizes, each with one algorithm. */
#ifndef COLLSIM_EXPORT_SIZE_RULES_H
#define COLLSIM_EXPORT_SIZE_RULES_H

#include "export/repertoire.h"

typedef struct {
    int64_t from;
    const char *name; /* NULL leaves the call to the library; otherwise it lasts as long as the timings */
} size_rule;

/* An array of size_rule that starts from 0. */
GArray *size_rules_build(timings *t, const repertoire *from);

/* The one algorithm that is least behind the best, on average over these rank counts and their sizes. May be NULL. */
const char *size_rules_compromise(timings *all, int count, const repertoire *from);

#endif
