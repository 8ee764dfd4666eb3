/* A study's results: one row for each point and candidate. docs/commands.md describes the fields. */
#ifndef COLLSIM_STUDY_RESULTS_H
#define COLLSIM_STUDY_RESULTS_H

#include "measure/measurement.h"
#include "study/variant.h"

#include <glib.h>
#include <math.h>

static inline double round_to_ns(double seconds) { return round(seconds * 1e9) / 1e9; }

/* Of an uneven point: the bytes of a block. */
typedef struct {
    double requested_mean, requested_sd, drawn_mean, drawn_sd;
    int64_t total_bytes;
} size_figures;

/* Of a point with a workload file, over all its timesteps. Times and rates are NAN unless the row is ok. */
typedef struct {
    int64_t timesteps; /* 0 without such a file */
    double bytes;
    double raw_time_s, observed_time_s; /* without and with the pauses between timesteps */
    double raw_rate, observed_rate;
} workload_figures;

/* Rows are shared between lists, so they are counted, and do not change once they are in one. */
typedef struct {
    const collective *collective;
    int ranks;
    int64_t bytes;
    char *algorithm;
    trial_status status;
    check_kind checked;
    timer_kind timed_by; /* if it is ok */
    char *reason;
    double time_s, floor_s, bound_s, setup_s; /* rounded to nanoseconds; NAN where there is none */

    /* With --arrival, time_s counts from the last arrival, and is a mean over the draws. */
    bool has_arrival;
    int64_t draws;
    double mean_s, worst_s; /* that a rank spends in the call; and the time of the worst draw */

    bool has_sizes;
    size_figures sizes;
    workload_figures workload;

    run_detail detail; /* of a detailed run; else empty */
    double *entry_s;   /* by rank, in the call of that detail; NULL if ranks start together */
    GStrv hosts;       /* by rank, for `collsim run`; else NULL */
} result;

result *result_new_empty(void);
result *result_new(const variant *v, const trial *t, const char *name, const measurement *m); /* without the detail */
void result_keep_entries(result *row, const trial *t);
void result_unref(result *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(result, result_unref)

/* All three take NULL for a row that is absent. */
static inline bool result_is_ok(const result *row) { return row && row->status == STATUS_OK; }
bool result_is_checked(const result *row);   /* ok, and its answer was checked or proved */
bool result_is_unchecked(const result *row); /* ok, but only timed. Whatever shows its time must say so. */

static inline bool result_has_failed(const result *row)
{
    return row->status != STATUS_OK && row->status != STATUS_PRUNED;
}

/* What stands after a figure that rests on an unchecked row, and the sentence that explains it. */
static inline const char *result_mark(const result *row) { return result_is_unchecked(row) ? "?" : ""; }
#define UNCHECKED_LEGEND "? marks a time whose answer was not checked. --exhaustive checks all that fit in --memory."

typedef GPtrArray result_list;

result_list *result_list_new(void);
void result_list_share(result_list *list, const result *row);
void result_list_extend(result_list *list, const result_list *more); /* which may be NULL */
static inline const result *result_at(const result_list *list, guint index) { return list->pdata[index]; }

/* By ranks and bytes; within a point, the fastest first and the failed last. It is stable. */
void result_list_sort(result_list *rows);

/* The failed ones among rows [first, end): an array of lists, one for each algorithm and status. */
GPtrArray *failures_by_kind(const result_list *rows, guint first, guint end);

/* What one point's rows come to. Any row may be NULL. */
typedef struct {
    guint first, end;                      /* its rows */
    const result *winner;                  /* the fastest that was checked */
    const result *runner_up;               /* the fastest other one */
    const result *best_own, *best_builtin; /* libcoll's, and the MPI library's */
} verdict;

/* Of the point whose rows start at `first` in sorted results. */
verdict point_verdict(const result_list *rows, guint first);
const result *verdict_row(const result_list *rows, const verdict *v, const char *name);

#endif
