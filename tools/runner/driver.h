/* What the runner needs to know of a collective. All ranks live in one process and share one trial. */
#ifndef COLLSIM_RUNNER_DRIVER_H
#define COLLSIM_RUNNER_DRIVER_H

#include "runner/job.h"
#include "runtime/context.h"

#include <glib.h>

typedef struct {
    const job *job;
    int ranks;
    int count;       /* elements a rank */
    char *inputs;    /* see trial_input */
    char *outputs;   /* the driver's */
    char *expected;  /* the driver's */
    json_t *outcome; /* the driver may add to it */
} trial;

typedef struct {
    double (*memory)(const variant *v, int ranks, int64_t bytes); /* for real data, with the algorithm's scratch */
    void (*prepare)(trial *t);
    int (*call)(const trial *t, int rank, coll_context *context); /* with no context, MPI's own collective */
    bool (*verify)(const trial *t, int rank, reason *why);
} driver;

extern const driver allreduce_driver, gather_driver, gatherv_driver, aggregate_driver;
const driver *driver_of(const collective *which);

/* Inputs are overlapping windows on one random array, so they take the memory of one rank and not of all. */
enum { INPUT_STRIDE = 67 };
void trial_make_inputs(trial *t);

static inline const char *trial_input(const trial *t, int rank)
{
    return t->inputs + (int64_t)rank * INPUT_STRIDE * t->job->variant.type->size;
}

/* Compares one rank's worth of elements, and names the first that differs. */
bool trial_compare(const trial *t, const char *actual, const char *expected, const char *owner, int rank, reason *why);

#endif
