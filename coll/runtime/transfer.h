/* Sends and receives for direct functions. They keep the limits that a schedule's dependencies keep, cut what MPI
 * cannot count, and report to the context's observer. A transfer that a limit holds back starts when its turn comes. */
#ifndef COLL_RUNTIME_TRANSFER_H
#define COLL_RUNTIME_TRANSFER_H

#include "runtime/engine.h"

typedef enum { AWAITS_PEER_LIMIT, AWAITS_HOST_LIMIT, POSTED } transfer_state;

typedef struct {
    step_kind kind;
    int peer, sequence, id;
    transfer_state state;
    char *data;
    int64_t bytes, moved;
    void *label;
} transfer;

typedef struct {
    engine engine;
    VECTOR(transfer) open, backlog;
    int backlog_first;
    bool receives_from_host; /* a large message is on its way from this rank's own host */
} transfers;

/* Starts a new range of tags, so all ranks call it equally often. */
transfers transfers_begin(coll_context *context);

static inline bool transfers_failed(const transfers *all) { return all->engine.status != MPI_SUCCESS; }

/* A send matches the receive that has the same `sequence`; no two transfers from one rank to another may share one.
 * A receive may have room to spare, unless it is longer than MAX_MESSAGE_BYTES. */
void transfer_send(transfers *all, int to, int sequence, const void *data, int64_t bytes, void *label);
void transfer_receive(transfers *all, int from, int sequence, void *data, int64_t bytes, void *label);

/* Waits for a transfer to end. False if none is left, or after an error. */
bool transfers_next(transfers *all, transfer *ended);

/* Waits for `count` transfers with this label, and ignores others that end meanwhile. False after an error. */
bool transfers_await(transfers *all, const void *label, int count);

/* Waits for the rest, and gives the first error. */
int transfers_end(transfers *all);

#endif
