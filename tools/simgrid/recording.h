/* What each rank does in one call of a built-in, in its own order. The player times it, and the prover checks it. */
#ifndef COLLSIM_SIMGRID_RECORDING_H
#define COLLSIM_SIMGRID_RECORDING_H

#include "estimate/play_schedule.h"

typedef enum {
    RECORDED_SEND,
    RECORDED_BLOCKING_SEND,
    RECORDED_RECEIVE,
    RECORDED_WAIT, /* for all of some transfers */
    RECORDED_REDUCE,
    RECORDED_COPY
} recorded_kind;

typedef struct {
    int peer, tag, communicator;
} envelope;

typedef struct {
    recorded_kind kind : 8;
    bool takes_one; /* a wait for any one of all that are awaited so far */
    union {
        envelope envelope;
        run_list awaited; /* in the recording's `awaited` */
    };
    int64_t bytes;
    place source, target; /* in the call's units */
} recorded_step;

static inline bool is_recorded_send(const recorded_step *s)
{
    return s->kind == RECORDED_SEND || s->kind == RECORDED_BLOCKING_SEND;
}

typedef struct {
    const layout *layout;
    call_shape call;
    VECTOR(recorded_step) steps;
    span *of_rank;       /* its steps */
    number_list awaited; /* steps */
    int64_t messages;
    bool is_traceable; /* every step is known to move whole units between known places */
    matching transfers;
} recording;

/* Exact for a tenth of a second, and then while a flow costs the solver less than it would cost SimGrid. */
static const solver_budget TRIAL_SOLVER_BUDGET = {
    .free_work = 1000000, .work_a_flow = 50, .share_of_flows = 0.15, .share_of_time = 0.5};

static inline void recording_clear(recording *r)
{
    free(r->steps.at);
    free(r->of_rank);
    free(r->awaited.at);
    matching_free(&r->transfers);
}

/* Pairs sends and receives as MPI would. False if one is left over, or if SMPI might treat a pair in another way. */
bool recording_match(recording *r, double eager_below);

/* These two take a matched recording. */
play_outcome recording_play(const recording *r, const network_model *net, const play_options *options);

/* True if each rank ends with what it should, whatever the timing. False says nothing against the algorithm. */
bool recording_prove(const recording *r);

#endif
