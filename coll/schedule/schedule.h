/* A schedule: each rank's steps, and what each step waits for.
 *
 * An algorithm describes the whole collective, and the builder keeps the steps of the ranks that were asked for:
 * one for the executor, all for the prover and the cost model. The builder derives dependencies from the units that
 * steps touch, and adds those that keep the fair-play limits. A step only ever waits for earlier ones. */
#ifndef COLL_CORE_SCHEDULE_H
#define COLL_CORE_SCHEDULE_H

#include "schedule/collective.h"
#include "schedule/hazards.h"
#include "topology/layout.h"

enum {
    ALL_RANKS = -1,
    MESSAGES_IN_FLIGHT = 2,     /* from one rank to another */
    SMALL_MESSAGE_BYTES = 8192, /* larger ones from a rank's own host are received one at a time */
    MAX_MESSAGE_BYTES = 1 << 30 /* longer transfers are cut, since MPI counts are ints */
};

typedef enum { INPUT, OUTPUT, SCRATCH, BUFFER_COUNT } buffer;

typedef struct {
    int64_t offset : 60;
    uint64_t buffer : 4;
} place;

static inline place place_in(buffer which, int64_t offset) { return (place){offset, which}; }
static inline place place_after(place p, int64_t units) { return place_in(p.buffer, p.offset + units); }

/* A REDUCE sets target = source ⊕ target. */
typedef enum { RECEIVE, SEND, REDUCE, COPY } step_kind;

typedef struct {
    step_kind kind;
    int peer;
    int sequence; /* counts the messages from one rank to another */
    int waits;    /* how many steps it waits for */
    int waiters;  /* the list, in `links`, of the steps that wait for it */
    place source, target;
    int64_t count;
} step;

typedef struct {
    VECTOR(step) steps;
    VECTOR(step_link) links;
    int64_t scratch; /* units */
} rank_steps;

typedef struct {
    int key; /* 1 + 2 * peer + kind, or 0 if the slot is free */
    int messages;
    int latest[MESSAGES_IN_FLIGHT];
} channel;

/* What the builder remembers of a rank. */
typedef struct {
    hazards touched[BUFFER_COUNT];
    channel *channels;
    int channel_count, channel_room;
    int large_local_receive; /* 1 + the latest such step */
    int64_t scratch_next;
} rank_history;

typedef struct {
    const layout *layout;
    call_shape call;
    int first_rank, rank_count; /* the ranks whose steps are kept */
    int64_t messages;
    int64_t message_limit; /* past it algorithms may stop early, and the schedule is of no use; 0 for no limit */
    rank_steps *ranks;
    rank_history *history; /* NULL once finished */
    step_list earlier;
} schedule;

schedule *schedule_new(const layout *where, call_shape call, int rank);
void schedule_finish(schedule *s);
void schedule_free(schedule *s);

static inline bool schedule_too_long(const schedule *s) { return s->message_limit && s->messages > s->message_limit; }

static inline bool schedule_keeps(const schedule *s, int rank)
{
    return rank >= s->first_rank && rank < s->first_rank + s->rank_count;
}

static inline rank_steps *schedule_of(const schedule *s, int rank) { return &s->ranks[rank - s->first_rank]; }
static inline rank_history *schedule_history(const schedule *s, int rank) { return &s->history[rank - s->first_rank]; }
static inline span schedule_data(const schedule *s) { return (span){0, s->call.count}; }

/* These do nothing for a rank that is not kept or a count of 0. Messages between two ranks match in order. */
void schedule_send(schedule *s, int rank, int to, place source, int64_t count);
void schedule_receive(schedule *s, int rank, int from, place target, int64_t count);
void schedule_local(schedule *s, int rank, step_kind kind, place source, place target, int64_t count);
place schedule_scratch(schedule *s, int rank, int64_t count);

/* Appends the steps that `next`, as step `index` of `rank`, must wait for, and records it. Returns its sequence. */
int history_record(rank_history *history, const schedule *s, int rank, const step *next, int index, step_list *earlier);
void history_free(rank_history *history);

#endif
