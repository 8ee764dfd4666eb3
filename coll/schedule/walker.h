/* The one way to follow a schedule's dependencies. Requests, the prover and the cost model all use it. */
#ifndef COLL_SCHEDULE_WALKER_H
#define COLL_SCHEDULE_WALKER_H

#include "base/heap.h"
#include "schedule/schedule.h"

/* A wait takes time for each request that it covers. Past so many, transfers that no step waits for await their turn.
 */
enum { MOST_WATCHED = 64 };

/* One rank's steps. Start from `(walker){0}`. A walker may be started again, and then allocates nothing. */
typedef struct {
    const rank_steps *own;
    const step *steps; /* its own */
    VECTOR(int) waits; /* by step: how many it still waits for */
    heap ready;
    double *ready_at; /* if the caller sets it: by step, when the last step that it waits for ended */
} walker;

void walker_start(walker *w, const rank_steps *own);
void walker_free(walker *w);

/* Of the steps that are ready, the least goes first. Receives cost nothing to post and let the peer start. */
static inline double step_priority(const step *each) { return each->kind != RECEIVE; }

/* Takes the next step that is ready. False if none is. */
static inline bool walker_next(walker *w, int *index)
{
    if (w->ready.count == 0)
        return false;
    *index = heap_pop(&w->ready).item;
    return true;
}

/* Whether the rank has nothing to do but the step that was just taken. */
static inline bool walker_is_idle(const walker *w, bool has_open_transfers)
{
    return !has_open_transfers && w->ready.count == 0;
}

/* Whether the step that was just taken is a send that may block: its receive is posted already or as soon as its peer
 * enters, or the rank has nothing else to do. */
static inline bool walker_may_block(const walker *w, const schedule *s, const step *taken, int64_t bytes,
                                    bool has_open_transfers)
{
    /* The receiver went by the schedule's length, which is more than `bytes` in a template (runtime/templates.h). */
    bool is_short = bytes <= BLOCKING_SEND_BYTES && is_received_early(s, taken->sequence, taken->count * s->call.unit);
    return taken->kind == SEND && (is_short || walker_is_idle(w, has_open_transfers));
}

/* Whether nothing is gained before all these transfers have ended. */
bool walker_needs_all(const walker *w, const schedule *s, const int *transfers, int count);

/* Makes ready the steps that waited only for this one. */
void walker_finish(walker *w, int index, double time);

/* A step in a walk of all ranks. The visitor may set `end`, from which later steps get their `start`. */
typedef struct {
    int rank;
    const step *step;
    double start, end;
} walked_step;

/* Gets a send and its receive, or one local step as both. */
typedef void step_visitor(void *user, walked_step *reader, walked_step *writer);

/* Visits the steps of all ranks in an order that needs no buffering: a message once both its ends are ready.
 * False if messages do not match, or wait in a cycle. */
bool schedule_walk(const schedule *s, step_visitor *visit, void *user, reason *why);

#endif
