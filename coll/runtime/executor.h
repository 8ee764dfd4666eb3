/* Runs a rank's steps on the engine. */
#ifndef COLL_RUNTIME_EXECUTOR_H
#define COLL_RUNTIME_EXECUTOR_H

#include "runtime/datatype.h"
#include "runtime/engine.h"
#include "schedule/walker.h"

typedef struct {
    /* The caller sets these. */
    const schedule *s;
    const void *base[BUFFER_COUNT];
    datatype type; /* of a unit */
    int64_t scale; /* units in one of the schedule's */
    MPI_Op op;

    bool is_observed;
    engine engine;
    walker walker;
} executor;

/* Has the processor load, side by side, what the latest run used. A program's own work has pushed it out of the cache.
 */
static inline void executor_prefetch(const executor *run)
{
    __builtin_prefetch(run->s);
    __builtin_prefetch(run->walker.own);
    __builtin_prefetch(run->walker.steps);
    __builtin_prefetch(run->walker.waits.at);
    __builtin_prefetch(run->walker.ready.at);
    __builtin_prefetch(run->engine.watched.at);
    __builtin_prefetch(run->engine.labels.at);
}

/* Starts all the steps that wait for nothing. */
void executor_start(executor *run, coll_context *context, bool block);

/* Goes on as far as it can, or with `block` to the end. True once it has ended or failed; see `engine.status`. */
bool executor_advance(executor *run, bool block);

void executor_free(executor *run);

#endif
