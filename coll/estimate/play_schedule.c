#include "estimate/play_schedule.h"

#include "schedule/walker.h"

#include <math.h>

typedef struct {
    walker steps;
    int number;
    int busy_with; /* a step, or NO_STEP */
    int watched;
    number_list unwatched; /* transfers */
    int first_unwatched;
} rank_state;

enum { NO_STEP = -1 };

typedef struct {
    const schedule *s;
    matching m;
    rank_state *ranks;
} schedule_play;

static void watch(rank_state *rank, player *p, int transfer)
{
    rank->watched++;
    player_watch(p, rank->number, transfer);
}

static void finish_transfer(rank_state *rank, player *p, int index)
{
    if (--rank->watched < MOST_WATCHED && rank->first_unwatched < rank->unwatched.count)
        watch(rank, p, rank->unwatched.at[rank->first_unwatched++]);
    walker_finish(&rank->steps, index, 0);
}

/* All ranks' steps are far more than a cache holds. Other ranks run until this one ends, which hides the wait. */
__attribute__((always_inline)) static inline void fetch_waiter(const walker *w, const step *started)
{
    if (started->waiters < 0)
        return;
    int waiter = w->own->links.at[started->waiters].step;
    __builtin_prefetch(&w->own->steps.at[waiter]);
    __builtin_prefetch(&w->waits.at[waiter]);
}

static action next_action(void *state, player *p, int number, int ended)
{
    schedule_play *play = state;
    rank_state *rank = &play->ranks[number];
    int first = play->m.first[number];
    if (ended != NO_TRANSFER)
        finish_transfer(rank, p, ended - first);
    if (rank->busy_with != NO_STEP)
        walker_finish(&rank->steps, rank->busy_with, 0);
    rank->busy_with = NO_STEP;
    for (int index; walker_next(&rank->steps, &index);) {
        const step *each = &rank->steps.own->steps.at[index];
        double bytes = (double)(each->count * play->s->call.unit);
        if (each->kind == COPY) {
            walker_finish(&rank->steps, index, 0);
            continue;
        }
        fetch_waiter(&rank->steps, each);
        if (each->kind == REDUCE) {
            rank->busy_with = index;
            return (action){DO_REDUCE, .bytes = bytes};
        }
        if (walker_may_block(&rank->steps, play->s, each, (int64_t)bytes, rank->watched > 0)) {
            rank->busy_with = index;
            return (action){DO_BLOCKING_SEND, first + index, each->peer, bytes};
        }
        if (each->waiters >= 0 || rank->watched < MOST_WATCHED)
            watch(rank, p, first + index);
        else
            APPEND(rank->unwatched) = first + index;
        return (action){each->kind == SEND ? DO_SEND : DO_RECEIVE, first + index, each->peer, bytes};
    }
    return (action){rank->watched > 0 ? DO_WAIT : DO_RETURN};
}

play_outcome play_schedule(const network_model *net, const schedule *s, const play_options *options)
{
    schedule_play play = {s, .ranks = NEW_ARRAY(rank_state, s->rank_count)};
    play_outcome outcome = {PLAYED_TO_DEADLOCK, INFINITY};
    reason why;
    for (int rank = 0; rank < s->rank_count; rank++) {
        play.ranks[rank] = (rank_state){.number = rank, .busy_with = NO_STEP};
        walker_start(&play.ranks[rank].steps, schedule_of(s, rank));
    }
    if (matching_find(s, &play.m, &why))
        outcome =
            player_play(net, &(rank_program){s->layout, play.m.count, play.m.partner, next_action, &play}, options);
    for (int rank = 0; rank < s->rank_count; rank++) {
        walker_free(&play.ranks[rank].steps);
        free(play.ranks[rank].unwatched.at);
    }
    free(play.ranks);
    matching_free(&play.m);
    return outcome;
}

play_outcome play_roughly(const network_model *net, const schedule *s, const double *arrivals, double limit)
{
    solver_budget thrifty = {.free_work = 60000, .share_of_flows = 0.15, .share_of_time = 0.25};
    return play_schedule(net, s, &(play_options){0, arrivals, limit, thrifty});
}
