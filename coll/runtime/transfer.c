#include "runtime/transfer.h"

#include <string.h>

/* Libraries and simulators alike slow down with the square of the requests that are open, or that one wait covers. */
enum { MOST_OPEN = 1024, MOST_WATCHED = 64 };

/* The analyzer cannot follow requests that are copied into an array to be waited for.
 * NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker) */

transfers transfers_begin(coll_context *context)
{
    context->calls++;
    return (transfers){.context = context};
}

static void check(transfers *all, int status)
{
    if (status && !all->status)
        all->status = context_fail(all->context, status, "an MPI call failed with error %d", status);
}

static void report(const transfers *all, const transfer *t, bool finished)
{
    const coll_context *context = all->context;
    if (context->hooks.observe)
        context->hooks.observe(
            &(coll_event){context->rank, t->id, t->kind, t->peer, finished ? t->moved : t->bytes, finished});
}

static bool is_large_from_host(const transfers *all, const transfer *t)
{
    const int *host = all->context->layout->host;
    return t->kind == RECEIVE && t->bytes > SMALL_MESSAGE_BYTES && host[t->peer] == host[all->context->rank];
}

static bool same_way(const transfer *a, const transfer *b) { return a->peer == b->peer && a->kind == b->kind; }

static void post_piece(transfers *all, transfer *t)
{
    int length = (int)LESSER(t->bytes - t->moved, MAX_MESSAGE_BYTES);
    char *start = t->data + t->moved;
    MPI_Comm comm = all->context->comm;
    t->request = MPI_REQUEST_NULL;
    check(all, t->kind == SEND ? MPI_Isend(start, length, MPI_BYTE, t->peer, t->tag, comm, &t->request)
                               : MPI_Irecv(start, length, MPI_BYTE, t->peer, t->tag, comm, &t->request));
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
    t->id = all->context->transfers_started++ & INT32_MAX;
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

static void submit(transfers *all, step_kind kind, int peer, int sequence, void *data, int64_t bytes, void *label)
{
    int tag = context_tag(all->context, sequence);
    APPEND(all->backlog) = (transfer){kind, peer, tag, .data = data, .bytes = bytes, .label = label};
    admit_backlog(all);
}

void transfer_send(transfers *all, int to, int sequence, const void *data, int64_t bytes, void *label)
{
    submit(all, SEND, to, sequence, (void *)data, bytes, label);
}

void transfer_receive(transfers *all, int from, int sequence, void *data, int64_t bytes, void *label)
{
    submit(all, RECEIVE, from, sequence, data, bytes, label);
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

/* Waits among the oldest requests, and those whose end lets another message start. Gives an index in `open`. */
static int wait_for_piece(transfers *all, MPI_Status *outcome)
{
    MPI_Request requests[2 * MOST_WATCHED];
    int indices[2 * MOST_WATCHED], count = 0, which = MPI_UNDEFINED;
    for (int i = 0; i < all->open.count && count < COUNT_OF(requests); i++) {
        const transfer *t = &all->open.at[i];
        if (t->state != POSTED)
            continue;
        if (t->request == MPI_REQUEST_NULL)
            return i;
        if (count < MOST_WATCHED || t->kind == SEND || t->bytes > MAX_MESSAGE_BYTES || is_large_from_host(all, t)) {
            requests[count] = t->request;
            indices[count++] = i;
        }
    }
    check(all, MPI_Waitany(count, requests, &which, outcome));
    return which >= 0 && which < count ? indices[which] : -1;
}

static bool end_one(transfers *all, transfer *ended)
{
    while (all->open.count > 0) {
        MPI_Status outcome;
        int index = wait_for_piece(all, &outcome);
        if (index < 0)
            return false;
        transfer *t = &all->open.at[index];
        int length = (int)LESSER(t->bytes - t->moved, MAX_MESSAGE_BYTES);
        if (t->kind == RECEIVE && !all->status)
            MPI_Get_count(&outcome, MPI_BYTE, &length);
        t->moved += length;
        if (length == MAX_MESSAGE_BYTES && t->moved < t->bytes) {
            post_piece(all, t);
            continue;
        }
        *ended = *t;
        memmove(t, t + 1, (--all->open.count - index) * sizeof *t);
        report(all, ended, true);
        start_successors(all, ended);
        return true;
    }
    return false;
}

bool transfers_next(transfers *all, transfer *ended) { return !all->status && end_one(all, ended) && !all->status; }

bool transfers_await(transfers *all, const void *label, int count)
{
    for (transfer ended; count > 0 && transfers_next(all, &ended);)
        count -= ended.label == label;
    return !all->status;
}

int transfers_end(transfers *all)
{
    for (transfer ended; end_one(all, &ended);)
        continue;
    free(all->open.at);
    free(all->backlog.at);
    return all->status;
}

/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */
