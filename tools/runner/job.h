/* One simulation, and the forms of its outcome. */
#ifndef COLLSIM_RUNNER_JOB_H
#define COLLSIM_RUNNER_JOB_H

#include "collectives/aggregate/aggregate.h"
#include "collectives/gatherv/gatherv.h"
#include "runner/elements.h"
#include "runner/sizes.h"
#include "schedule/choice.h"

#include <jansson.h>

/* The call that is studied, apart from its size. */
typedef struct {
    const collective *collective;
    const element_type *type;
    const reduction *op;
    int root;
    bool in_place;
    double reduce_rate; /* bytes a second; 0 if arithmetic is free */
    int64_t seed;
    workload load; /* of gatherv and aggregate */
} variant;

static inline bool variant_is_uneven(const variant *v)
{
    return v->collective == &gatherv_collective || v->collective == &aggregate_collective;
}

call_shape variant_shape(const variant *v, int64_t bytes);

/* Bytes that one simulation may need. */
int64_t variant_memory(const variant *v, int ranks, int64_t bytes, bool real_data);

/* A job crosses a pipe into a forked process, so its pointers must be older than the station that runs it. */
typedef struct job {
    variant variant;
    int64_t bytes;
    char algorithm[MAX_NAME_LENGTH];
    bool real_data;
    bool detail;                /* also record each rank and each step */
    struct message_trace *tape; /* for every message, or NULL */
    int64_t unrepeated_above;   /* a built-in's first call is the timed one if it sends more messages; 0 for never */
    double cutoff;              /* give up at this simulated time; 0 for never */
    int64_t message_limit;      /* give up on a schedule with more messages; 0 for never */
    double timeout;             /* wall seconds */

    /* Both run with the platform loaded, and may be NULL. `task` replaces the simulation. */
    json_t *(*task)(const struct job *self);
    double (*lower_bound)(const struct job *self, const schedule *s); /* `s` is NULL past the message limit */
    const void *context;
} job;

/* An outcome is a JSON object: "status", and as they apply "time_s", "bound_s", "setup_s", "checked" and "reason".
 * With `detail` it has "finish_s" by rank, and "events": [rank, kind, peer, bytes, start_s, end_s] for libcoll. */
__attribute__((format(printf, 2, 3))) json_t *outcome_new(const char *status, const char *format, ...);
json_t *outcome_pruned(double bound, const char *how);

#endif
