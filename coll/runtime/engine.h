/* The one place that posts MPI's requests and waits for them. Schedules and direct functions both drive it. */
#ifndef COLL_RUNTIME_ENGINE_H
#define COLL_RUNTIME_ENGINE_H

#include "runtime/context.h"

typedef struct {
    step_kind kind; /* SEND or RECEIVE */
    int peer;
    int sequence; /* the same at both ends. Messages in flight between two ranks have different ones. */
    void *data;
    int count;
    MPI_Datatype type;
    int label;   /* what engine_next gives back */
    bool urgent; /* something else waits for it */
} engine_message;

typedef struct {
    MPI_Request request;
    int label;
} open_message;

/* Start from `(engine){0}`. One that has no message open may begin again, and then allocates nothing. */
typedef struct {
    coll_context *context;
    int first_tag;               /* of its range, counted from the receiver's first */
    int status;                  /* the first error */
    VECTOR(MPI_Request) watched; /* in the order of posting, so that the oldest finished one is served first */
    VECTOR(int) labels;
    VECTOR(open_message) unwatched;
    int first_unwatched;
} engine;

/* Takes the context's next range of tags, so all ranks call it equally often. */
void engine_begin(engine *e, coll_context *context);
void engine_free(engine *e);

void engine_post(engine *e, engine_message message);

/* Posts and waits in one call, which costs an MPI library less. See walker_may_block. */
void engine_transfer(engine *e, engine_message message);

static inline bool engine_is_busy(const engine *e) { return e->watched.count > 0; }

/* Gives the label of a message that has ended. False after an error, or if none has and `block` is not set. */
bool engine_next(engine *e, bool block, int *label, MPI_Status *outcome);

/* Waits in one call for all that are open, which are MOST_WATCHED at most. Gives their number, or 0 after an error.
 * Their labels stay in `labels.at` until the next message is posted. */
int engine_wait_for_all(engine *e);

/* Keeps the first error of an MPI call. */
void engine_fail(engine *e, int status);

static inline void engine_check(engine *e, int status)
{
    if (status)
        engine_fail(e, status);
}

#endif
