#include "runtime/transfer.h"

#include <string.h>

/* Libraries and simulators alike slow down with the square of the requests that are open. */
enum { MOST_OPEN = 1024 };

transfers transfers_begin(coll_context *context)
{
    transfers all = {0};
    engine_begin(&all.engine, context);
    return all;
}

static void report(const transfers *all, const transfer *t, bool finished)
{
    const coll_context *context = all->engine.context;
    context_report(context,
                   (coll_event){context->rank, t->id, t->kind, t->peer, finished ? t->moved : t->bytes, finished});
}

static bool is_large_from_host(const transfers *all, const transfer *t)
{
    const coll_context *context = all->engine.context;
    const layout *where = context->layout;
    return where->one_local_receive && t->kind == RECEIVE && t->bytes > SMALL_MESSAGE_BYTES &&
           where->host[t->peer] == where->host[context->rank];
}

static bool same_way(const transfer *a, const transfer *b) { return a->peer == b->peer && a->kind == b->kind; }

static int piece_length(const transfer *t) { return (int)LESSER(t->bytes - t->moved, MAX_MESSAGE_BYTES); }

static void post_piece(transfers *all, const transfer *t)
{
    bool lets_another_start = t->kind == SEND || t->bytes > MAX_MESSAGE_BYTES || is_large_from_host(all, t);
    engine_post(&all->engine, (engine_message){t->kind, t->peer, t->sequence, t->data + t->moved, piece_length(t),
                                               MPI_BYTE, t->id, .urgent = lets_another_start});
}

static void start_if_host_allows(transfers *all, transfer *t)
{
    t->state = AWAITS_HOST_LIMIT;
    if (is_large_from_host(all, t)) {
        if (all->receives_from_host)
            return;
        all->receives_from_host = true;
    }
    t->state = POSTED;
    t->id = all->engine.context->transfers_started++ & INT32_MAX;
    report(all, t, false);
    post_piece(all, t);
}

static void admit_backlog(transfers *all)
{
    while (all->backlog_first < all->backlog.count && all->open.count < MOST_OPEN) {
        transfer next = all->backlog.at[all->backlog_first++];
        int ahead = 0;
        for (int i = 0; i < all->open.count; i++)
            ahead += same_way(&all->open.at[i], &next);
        APPEND(all->open) = next;
        if (ahead < MESSAGES_IN_FLIGHT)
            start_if_host_allows(all, &all->open.at[all->open.count - 1]);
    }
    if (all->backlog_first == all->backlog.count)
        all->backlog_first = all->backlog.count = 0;
}

void transfer_send(transfers *all, int to, int sequence, const void *data, int64_t bytes, void *label)
{
    APPEND(all->backlog) = (transfer){SEND, to, sequence, .data = (char *)data, .bytes = bytes, .label = label};
    admit_backlog(all);
}

void transfer_receive(transfers *all, int from, int sequence, void *data, int64_t bytes, void *label)
{
    APPEND(all->backlog) = (transfer){RECEIVE, from, sequence, .data = data, .bytes = bytes, .label = label};
    admit_backlog(all);
}

static void start_successors(transfers *all, const transfer *ended)
{
    if (is_large_from_host(all, ended)) {
        all->receives_from_host = false;
        for (int i = 0; i < all->open.count && !all->receives_from_host; i++)
            if (all->open.at[i].state == AWAITS_HOST_LIMIT)
                start_if_host_allows(all, &all->open.at[i]);
    }
    for (int i = 0; i < all->open.count; i++)
        if (all->open.at[i].state == AWAITS_PEER_LIMIT && same_way(&all->open.at[i], ended)) {
            start_if_host_allows(all, &all->open.at[i]);
            break;
        }
    admit_backlog(all);
}

bool transfers_next(transfers *all, transfer *ended)
{
    MPI_Status outcome;
    for (int id; engine_next(&all->engine, true, &id, &outcome);) {
        transfer *t = all->open.at;
        while (t->state != POSTED || t->id != id)
            t++;
        int length = piece_length(t);
        if (t->kind == RECEIVE)
            MPI_Get_count(&outcome, MPI_BYTE, &length);
        t->moved += length;
        if (length == MAX_MESSAGE_BYTES && t->moved < t->bytes) {
            post_piece(all, t);
            continue;
        }
        *ended = *t;
        all->open.count--;
        memmove(t, t + 1, (all->open.at + all->open.count - t) * sizeof *t);
        report(all, ended, true);
        start_successors(all, ended);
        return true;
    }
    return false;
}

bool transfers_await(transfers *all, const void *label, int count)
{
    for (transfer ended; count > 0 && transfers_next(all, &ended);)
        count -= ended.label == label;
    return !transfers_failed(all);
}

int transfers_end(transfers *all)
{
    /* Even after an error, since the caller frees what these messages use. */
    int first_error = MPI_SUCCESS;
    do {
        for (transfer ended; transfers_next(all, &ended);)
            continue;
        first_error = first_error ? first_error : all->engine.status;
        all->engine.status = MPI_SUCCESS;
    } while (engine_is_busy(&all->engine));
    engine_free(&all->engine);
    free(all->open.at);
    free(all->backlog.at);
    return first_error;
}
