/* Results are a JSON array of rows, one for each point and candidate. docs/commands.md describes the fields. */
#ifndef COLLSIM_STUDY_RESULTS_H
#define COLLSIM_STUDY_RESULTS_H

#include "runner/job.h"

#include <math.h>

static inline double round_to_ns(double seconds) { return round(seconds * 1e9) / 1e9; }

/* Has every column, in order; null where the outcome has no value. Other fields of the outcome follow. */
json_t *row_new(const variant *v, int ranks, int64_t bytes, const char *name, json_t *outcome);
void row_set_seconds(json_t *row, const char *key, double seconds);

/* "" and 0 where a field is absent or null. */
const char *row_text(const json_t *row, const char *key);
double row_number(const json_t *row, const char *key);
bool row_is(const json_t *row, const char *key, const char *text);
bool row_is_builtin(const json_t *row);
bool row_is_libcoll(const json_t *row); /* neither SMPI's nor a plug-in */

/* By ranks and bytes; within a point, the fastest first and the failed last. It is stable. */
void rows_sort(json_t *rows);

/* What one point's rows come to. Any row may be NULL. */
typedef struct {
    size_t first, end;                     /* its rows */
    const json_t *winner;                  /* the fastest that was checked */
    const json_t *runner_up;               /* the fastest other one */
    const json_t *best_own, *best_builtin; /* libcoll's, and SMPI's */
} verdict;

/* Of the point whose rows start at `first` in sorted results. */
verdict point_verdict(const json_t *rows, size_t first);
const json_t *verdict_row(const json_t *rows, const verdict *v, const char *name);

/* Adds the requested and drawn sizes, and with a workload file its times and rates. */
void workload_describe(json_t *row, const variant *v, int ranks, int64_t mean);

#endif
