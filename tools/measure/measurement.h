/* A measurement: what a back end answers to a trial. */
#ifndef COLLSIM_MEASURE_MEASUREMENT_H
#define COLLSIM_MEASURE_MEASUREMENT_H

#include "measure/timer.h"
#include "schedule/schedule.h"

#include <stdio.h>

typedef enum {
    STATUS_OK,
    STATUS_PRUNED, /* it takes at least `bound_s` */
    STATUS_WRONG,
    STATUS_CRASH,
    STATUS_DEADLOCK,
    STATUS_UNSUPPORTED,
    STATUS_TIMEOUT,
    STATUS_COUNT
} trial_status;

/* What vouches for an answer. */
typedef enum {
    NO_ANSWER, /* the call did not end */
    NOT_CHECKED,
    TOO_BIG_TO_CHECK,
    CHECKED_ON_DATA,
    CHECKED_BY_PROOF,
    CHECK_KIND_COUNT
} check_kind;

/* As users read them. NO_ANSWER has none. */
extern const char *const timer_names[TIMER_COUNT];
extern const char *const status_names[STATUS_COUNT];
extern const char *const check_names[CHECK_KIND_COUNT];

/* One timed call; or the mean of one for each of a trial's draws of arrivals. */
typedef struct {
    double time_s;  /* from the last rank's arrival until the last rank's return */
    double mean_s;  /* that a rank spends in the call */
    double worst_s; /* the greatest time_s of those calls */
} sample;

/* One of libcoll's sends, receives, reductions or copies. */
typedef struct {
    int rank, peer;
    step_kind kind;
    int64_t bytes;
    double start_s, end_s;
} step_event;

/* One level of an aggregation's tree. */
typedef struct {
    int participants, groups, largest_group;
    int64_t bytes;
    double time_s;
} merge_step;

/* Of the last timed call of a detailed trial. Times count from its start. */
typedef struct {
    VECTOR(double) finish_s; /* by rank */
    bool has_events;         /* only libcoll's algorithms do */
    VECTOR(step_event) events;
    bool has_merges; /* only an aggregation does */
    VECTOR(merge_step) merges;
    int64_t leader_peak_bytes, root_peak_bytes;
} run_detail;

typedef struct {
    trial_status status;
    check_kind checked;
    timer_kind timed_by;
    reason why;           /* unless it is ok */
    double bound_s;       /* NAN unless it is pruned */
    double setup_s;       /* one-off costs that the samples leave out; NAN if they are unknown */
    double smpi_effort_s; /* if the player timed it: roughly the wall time of a full simulation */
    VECTOR(sample) samples;
    run_detail detail;
} measurement;

/* These have no samples, and so nothing to free. */
__attribute__((format(printf, 2, 3))) measurement measurement_of_failure(trial_status status, const char *format, ...);
measurement measurement_of_pruning(double bound_s, const char *how);
measurement measurement_begin(void);

void measurement_clear(measurement *m);
void run_detail_clear(run_detail *detail);

/* The median of its samples' times; NAN if it has none. */
double measurement_time(const measurement *m);

/* The same for each of their figures. */
sample measurement_median(const measurement *m);

/* For processes of one build. Reading gives false if the file is cut short. */
bool measurement_write(const measurement *m, FILE *file);
bool measurement_read(measurement *m, FILE *file);

#endif
