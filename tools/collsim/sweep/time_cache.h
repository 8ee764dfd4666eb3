/* Times named candidates at any value of an axis, and remembers the times. */
#ifndef COLLSIM_SWEEP_TIME_CACHE_H
#define COLLSIM_SWEEP_TIME_CACHE_H

#include "study/results.h"
#include "sweep/variation.h"

#define AS_GIVEN NAN /* in place of a value */

typedef struct {
    int ranks;
    int64_t bytes;
} sweep_point;

typedef struct {
    variation *variation;
    json_t *known; /* seconds, or null for a candidate that failed */
} time_cache;

/* Learns the times that a study has found. */
void time_cache_take_rows(time_cache *t, double value, const result_list *rows);

/* Simulates those of the names, up to NULL, whose times it lacks. */
bool time_cache_fill(time_cache *t, double value, sweep_point at, const char *const *names, GError **error);

/* INFINITY unless it is known, and its answer was checked. */
double time_cache_seconds(const time_cache *t, double value, sweep_point at, const char *name);

#endif
