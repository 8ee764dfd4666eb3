/* A schedule: each rank's steps, and what each step waits for.
 *
 * An algorithm describes the whole collective, and the builder keeps the steps of the ranks that were asked for:
 * one for a request, all for the prover and the cost model. The builder derives dependencies from the units that
 * steps touch, and adds those that limit the messages in flight. A step only ever waits for earlier ones. */
#ifndef COLL_SCHEDULE_SCHEDULE_H
#define COLL_SCHEDULE_SCHEDULE_H

#include "schedule/collective.h"
#include "schedule/hazards.h"
#include "schedule/pattern_cache.h"
#include "topology/layout.h"

enum {
    ALL_RANKS = -1,
    MESSAGES_IN_FLIGHT = 2,     /* from one rank to another; more would share the link, and stall a pipeline */
    MOST_IN_FLIGHT = 64,        /* for a schedule that asks for more; it divides the number of tags that a call has */
    SMALL_MESSAGE_BYTES = 8192, /* see the layout's one_local_receive */
    MAX_MESSAGE_BYTES = 1 << 30 /* longer transfers are cut, since MPI counts are ints */
};

/* A blocking send costs an MPI library less than a request does, but may wait until its receive is posted. So a rank
 * posts the receives of short messages before all else, and their sends may block. At this length libraries send
 * at once, so none really waits. Receivers allow for more, since a template (runtime/templates.h) rounds lengths up. */
enum { BLOCKING_SEND_BYTES = 3072, EARLY_RECEIVE_BYTES = 4096 };

/* WORK holds values that have no place in the rank's output. SCRATCH holds messages on their way in or out. */
typedef enum { INPUT, OUTPUT, WORK, SCRATCH, BUFFER_COUNT } buffer;

typedef struct {
    int64_t offset : 60;
    uint64_t buffer : 4;
} place;

static inline place place_in(buffer which, int64_t offset) { return (place){offset, which}; }
static inline place place_after(place p, int64_t units) { return place_in(p.buffer, p.offset + units); }

/* A REDUCE sets target = source ⊕ target. */
typedef enum { RECEIVE, SEND, REDUCE, COPY } step_kind;

/* Some of the schedule's `runs`. */
typedef struct {
    int first, count;
} run_list;

typedef struct {
    step_kind kind;
    int peer;
    int sequence;  /* counts the messages from one rank to another */
    int waits;     /* how many steps it waits for */
    int waiters;   /* the list, in `links`, of the steps that wait for it */
    run_list runs; /* a COPY that has some reads them from the source's buffer, one after another */
    bool unpacks;  /* or else writes them, in the target's */
    place source, target;
    int64_t count;
} step;

typedef struct {
    VECTOR(step) steps;
    VECTOR(step_link) links;
    int64_t work, scratch;  /* units */
    int first_closing_copy; /* from this step on, all are copies */
} rank_steps;

/* The messages of one rank to or from one peer. */
typedef struct {
    int key; /* 1 + 2 * peer + kind, or 0 if the slot is free */
    int messages;
    int oldest, newest; /* the steps of those that may be in flight */
} channel;

/* What the builder remembers of a rank. */
typedef struct {
    hazards touched[BUFFER_COUNT];
    channel *channels;
    int channel_count, channel_room;
    step_list next_in_channel; /* by step */
    int large_local_receive;   /* 1 + the latest such step */
    int64_t scratch_next;
} rank_history;

typedef struct {
    const layout *layout;
    call_shape call;
    int first_rank, rank_count; /* the ranks whose steps are kept */
    int64_t messages;
    int64_t message_limit; /* past it algorithms may stop early, and the schedule is of no use; 0 for no limit */
    int in_flight;         /* from one rank to another; a power of two */
    bool receives_early;   /* false for steps that must stay as their author wrote them */
    rank_steps *ranks;
    VECTOR(span) runs;
    int references;

    /* While it is built. */
    rank_history *history;
    step_list earlier; /* what the next step waits for */
    pattern_cache *patterns;
    bool patterns_outlive_it;
} schedule;

/* It has one reference, and its own copy of the call's `starts`. */
schedule *schedule_new(const layout *where, call_shape call, int rank);
void schedule_finish(schedule *s);
/* Drops a reference. */
void schedule_free(schedule *s);
/* The memory of a schedule for one rank. */
size_t schedule_own_bytes(const schedule *s);

static inline bool schedule_too_long(const schedule *s) { return s->message_limit && s->messages > s->message_limit; }

static inline bool schedule_keeps(const schedule *s, int rank)
{
    return rank >= s->first_rank && rank < s->first_rank + s->rank_count;
}

/* Loops over the kept ranks, unless the schedule grows too long.
 * NOLINTBEGIN(bugprone-macro-parentheses): `rank` is declared here */
#define EACH_KEPT_RANK(rank, s) \
    for (int rank = (s)->first_rank; schedule_keeps(s, rank) && !schedule_too_long(s); rank++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline rank_steps *schedule_of(const schedule *s, int rank) { return &s->ranks[rank - s->first_rank]; }
static inline rank_history *schedule_history(const schedule *s, int rank) { return &s->history[rank - s->first_rank]; }

/* Whether the receive of a message waits for no other step. */
static inline bool is_received_early(const schedule *s, int sequence, int64_t bytes)
{
    return s->receives_early && bytes <= EARLY_RECEIVE_BYTES && sequence < s->in_flight;
}

/* Where the rank's input starts, in place or not. */
place schedule_input(const schedule *s, int rank);

/* These take a kept rank, and do nothing for a count of 0. Messages between two ranks match in order. */
void schedule_send(schedule *s, int rank, int to, place source, int64_t count);
void schedule_receive(schedule *s, int rank, int from, place target, int64_t count);
void schedule_local(schedule *s, int rank, step_kind kind, place source, place target, int64_t count);
place schedule_scratch(schedule *s, int rank, int64_t count);

/* Adds a run to the latest list, which starts as `(run_list){0}`. A list may serve several ranks. */
void schedule_add_run(schedule *s, run_list *list, span run);
/* Copies the runs one after another to `target`. Gives their length. */
int64_t schedule_pack(schedule *s, int rank, buffer source, run_list runs, place target);

/* The reverse. */
void schedule_unpack(schedule *s, int rank, place source, buffer target, run_list runs);

/* Makes the next step wait for an earlier one of its rank too. */
static inline void schedule_wait_for(schedule *s, int index) { APPEND(s->earlier) = index; }

/* From the first to the last unit that the step reads, or writes. */
span step_source_span(const schedule *s, const step *reader);
span step_target_span(const schedule *s, const step *writer);

typedef struct {
    place source, target;
    int64_t count;
} copied_run;

/* One run of a COPY that has some. `done` is the length of those before it. */
static inline copied_run step_run(const schedule *s, const step *copy, int index, int64_t done)
{
    span run = s->runs.at[copy->runs.first + index];
    return (copied_run){place_after(copy->source, copy->unpacks ? done : run.start),
                        place_after(copy->target, copy->unpacks ? run.start : done), span_length(run)};
}

/* Appends the steps that `next`, as step `index` of `rank`, must wait for, and records it. Returns its sequence. */
int history_record(rank_history *history, const schedule *s, int rank, const step *next, int index, step_list *earlier);
void history_free(rank_history *history);

#endif
