#include "runtime/engine.h"

#include "schedule/walker.h"

#include <string.h>

enum {
    /* A rank may be many calls ahead of its peer, and SMPI can swap messages that share a tag. So calls take turns
     * among the tags. The number is even, so that a tag comes round only to a message that waits for the last. */
    TAGS_IN_A_RANGE = 64,
    TAG_RANGES = CONTEXT_TAGS / TAGS_IN_A_RANGE - 1
};

/* The analyzer cannot follow requests that are copied into an array to be waited for.
 * NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker) */

void engine_begin(engine *e, coll_context *context)
{
    e->context = context;
    e->first_tag = (int)(++context->tag_ranges_taken % TAG_RANGES) * TAGS_IN_A_RANGE;
    e->status = MPI_SUCCESS;
}

void engine_free(engine *e)
{
    free(e->watched.at);
    free(e->labels.at);
    free(e->unwatched.at);
}

void engine_fail(engine *e, int status)
{
    if (e->status)
        return;
    MPI_Error_class(status, &e->status);
    char text[MPI_MAX_ERROR_STRING];
    int length;
    MPI_Error_string(e->status, text, &length);
    because(&e->context->error, "an MPI call failed: %.250s", text);
}

static inline void watch(engine *e, open_message posted)
{
    APPEND(e->watched) = posted.request;
    APPEND(e->labels) = posted.label;
}

static inline int tag_of(const engine *e, engine_message m)
{
    const coll_context *context = e->context;
    int receivers_first = m.kind == SEND && context->first_tags ? context->first_tags[m.peer] : context->first_tag;
    return receivers_first + e->first_tag + m.sequence % TAGS_IN_A_RANGE;
}

void engine_transfer(engine *e, engine_message m)
{
    int peer = context_peer(e->context, m.peer), tag = tag_of(e, m);
    MPI_Comm comm = e->context->comm;
    engine_check(e, m.kind == SEND ? MPI_Send(m.data, m.count, m.type, peer, tag, comm)
                                   : MPI_Recv(m.data, m.count, m.type, peer, tag, comm, MPI_STATUS_IGNORE));
}

void engine_post(engine *e, engine_message m)
{
    int peer = context_peer(e->context, m.peer), tag = tag_of(e, m);
    MPI_Comm comm = e->context->comm;
    open_message posted = {MPI_REQUEST_NULL, m.label};
    int status = m.kind == SEND ? MPI_Isend(m.data, m.count, m.type, peer, tag, comm, &posted.request)
                                : MPI_Irecv(m.data, m.count, m.type, peer, tag, comm, &posted.request);
    if (status)
        engine_fail(e, status);
    else if (m.urgent || e->watched.count < MOST_WATCHED)
        watch(e, posted);
    else
        APPEND(e->unwatched) = posted;
}

static int stop_watching(engine *e, int index)
{
    int label = e->labels.at[index];
    e->labels.count = --e->watched.count;
    for (int i = index; i < e->watched.count; i++) {
        e->watched.at[i] = e->watched.at[i + 1];
        e->labels.at[i] = e->labels.at[i + 1];
    }
    if (e->unwatched.count == 0 || e->watched.count >= MOST_WATCHED)
        return label;
    watch(e, e->unwatched.at[e->first_unwatched++]);
    if (e->first_unwatched == e->unwatched.count)
        e->first_unwatched = e->unwatched.count = 0;
    return label;
}

bool engine_next(engine *e, bool block, int *label, MPI_Status *outcome)
{
    if (e->status || !engine_is_busy(e))
        return false;
    int index = -1, ended = block;
    if (block && e->watched.count == 1)
        engine_check(e, MPI_Wait(&e->watched.at[++index], outcome));
    else if (block)
        engine_check(e, MPI_Waitany(e->watched.count, e->watched.at, &index, outcome));
    /* One by one, since SMPI's MPI_Testany overlooks a send that ended as it was posted. */
    while (!ended && !e->status && ++index < e->watched.count)
        engine_check(e, MPI_Test(&e->watched.at[index], &ended, outcome));
    if (!ended || index < 0 || index >= e->watched.count)
        return false;
    *label = stop_watching(e, index);
    return !e->status;
}

int engine_wait_for_all(engine *e)
{
    MPI_Status outcomes[MOST_WATCHED];
    int count = e->watched.count, status = MPI_Waitall(count, e->watched.at, outcomes);
    if (!status) {
        e->watched.count = e->labels.count = 0;
        return count;
    }
    int error_class;
    MPI_Error_class(status, &error_class);
    for (int i = 0; i < count && error_class == MPI_ERR_IN_STATUS; i++)
        if (outcomes[i].MPI_ERROR != MPI_ERR_PENDING)
            engine_check(e, outcomes[i].MPI_ERROR);
    engine_fail(e, status);
    return 0;
}

/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */
