/* Steps go by their numbers in the matching, and a message by the number of its send. */
#include "estimate/replay.h"

#include "estimate/flows.h"
#include "schedule/matching.h"
#include "schedule/walker.h"

#include <math.h>

/* Events at the same time are taken in this order. An event's kind and its subject share one int. */
typedef enum { ARRIVAL, WAKING, DEPARTURE, TICK } event_kind;
enum { KIND_SHIFT = 29, SUBJECT_MASK = (1 << KIND_SHIFT) - 1 };

enum { FLOWS_AS_COSTLY_AS_A_STEP = 6 };

static const double BROKEN_TIES =
    0.15; /* of the flows that start together here, the share that do not in a simulator */

enum { NOT_POSTED = 0, BEFORE_ALL_TURNS = 0 };

typedef struct {
    int turn; /* from 1: its place among the rank's posted transfers, in which order the rank takes those that end */
    bool arrived;
    float receive_cost;
    double posted_at;
} transfer_state;

typedef struct {
    walker steps;
    heap ended; /* transfers that it has yet to take, by turn */
    double clock;
    int turns;
    bool will_wake;
} rank_state;

typedef struct {
    const network_model *net;
    const schedule *s;
    matching m;
    transfer_state *transfers;
    rank_state *ranks;
    heap events;
    flows flows;
    double last_change, solved_links;
} replay;

static void plan_event(replay *r, double time, event_kind kind, int subject)
{
    heap_push(&r->events, time, (int)kind << KIND_SHIFT | subject);
}

static void plan_arrival(void *user, int message, double time) { plan_event(user, time, ARRIVAL, message); }

static double bytes_of(const replay *r, int number)
{
    return (double)matching_step(r->s, &r->m, number)->count * r->s->call.unit;
}

static const network_path *path_of(const replay *r, int message)
{
    return r->net->rank_path(r->net->machine, r->m.rank[message], r->m.rank[r->m.partner[message]]);
}

static void end_transfer(replay *r, int number, double time)
{
    rank_state *rank = &r->ranks[r->m.rank[number]];
    heap_push(&rank->ended, r->transfers[number].turn, number);
    if (!rank->will_wake)
        plan_event(r, time, WAKING, r->m.rank[number]);
    rank->will_wake = true;
}

static void set_off(replay *r, int message, const network_path *path, message_cost cost, double time)
{
    if (path->count == 0) /* it shares nothing */
        plan_arrival(r, message, time + cost.latency + cost.volume / path->bandwidth);
    else
        plan_event(r, time + cost.latency, DEPARTURE, message);
}

static void post_send(replay *r, rank_state *rank, int message)
{
    transfer_state *send = &r->transfers[message], *receive = &r->transfers[r->m.partner[message]];
    const network_path *path = path_of(r, message);
    message_cost cost = r->net->message(r->net->machine, path, bytes_of(r, message));
    rank->clock += cost.send;
    send->turn = ++rank->turns;
    send->posted_at = rank->clock;
    receive->receive_cost = (float)cost.receive;
    if (cost.detached)
        heap_push(&rank->ended, BEFORE_ALL_TURNS, message);
    if (cost.eager)
        set_off(r, message, path, cost, send->posted_at);
    else if (receive->turn != NOT_POSTED)
        set_off(r, message, path, cost, fmax(send->posted_at, receive->posted_at));
}

static void post_receive(replay *r, rank_state *rank, int number)
{
    int message = r->m.partner[number];
    transfer_state *send = &r->transfers[message], *receive = &r->transfers[number];
    receive->turn = ++rank->turns;
    receive->posted_at = rank->clock;
    if (send->turn == NOT_POSTED)
        return;
    const network_path *path = path_of(r, message);
    message_cost cost = r->net->message(r->net->machine, path, bytes_of(r, message));
    if (!cost.eager)
        set_off(r, message, path, cost, fmax(send->posted_at, receive->posted_at));
    else if (send->arrived)
        heap_push(&rank->ended, receive->turn, number);
}

static void take_ready_steps(replay *r, int rank_number)
{
    rank_state *rank = &r->ranks[rank_number];
    for (int index; walker_next(&rank->steps, &index);) {
        int number = r->m.first[rank_number] + index;
        step_kind kind = rank->steps.own->steps.at[index].kind;
        if (kind == SEND) {
            post_send(r, rank, number);
        } else if (kind == RECEIVE) {
            post_receive(r, rank, number);
        } else {
            rank->clock += kind == REDUCE ? r->net->reduction(r->net->machine, bytes_of(r, number)) : 0;
            walker_finish(&rank->steps, index, rank->clock);
        }
    }
}

/* Once a rank's clock is ahead, a transfer with an earlier turn may yet end in between. */
static bool may_take_ended(const rank_state *rank, double now)
{
    return rank->ended.count > 0 && (rank->clock <= now || rank->ended.at[0].key == BEFORE_ALL_TURNS);
}

/* Runs the rank until it has to wait, or until its clock is ahead and others may have news for it. */
static void wake(replay *r, int rank_number, double now)
{
    rank_state *rank = &r->ranks[rank_number];
    rank->clock = fmax(rank->clock, now);
    take_ready_steps(r, rank_number);
    while (may_take_ended(rank, now)) {
        int number = heap_pop(&rank->ended).item;
        rank->clock += r->transfers[number].receive_cost;
        walker_finish(&rank->steps, number - r->m.first[rank_number], rank->clock);
        take_ready_steps(r, rank_number);
    }
    rank->will_wake = rank->ended.count > 0;
    if (rank->will_wake)
        plan_event(r, rank->clock, WAKING, rank_number);
}

static void arrive(replay *r, int message, double now)
{
    int receive = r->m.partner[message];
    r->transfers[message].arrived = true;
    if (bytes_of(r, message) >= r->net->detached_below)
        end_transfer(r, message, now);
    if (r->transfers[receive].turn != NOT_POSTED)
        end_transfer(r, receive, now);
}

static void count_solver_work(replay *r, int links, double now)
{
    bool is_new_instant = now > r->last_change + r->net->precision;
    if (is_new_instant)
        r->last_change = now;
    r->solved_links += (is_new_instant ? 1 : BROKEN_TIES) * r->flows.active.count * links;
}

static void depart(replay *r, int message, double now)
{
    const int *host = r->s->layout->host;
    const network_path *path = path_of(r, message);
    const network_path *back =
        r->net->host_path(r->net->machine, host[r->m.rank[r->m.partner[message]]], host[r->m.rank[message]]);
    /* The links that the model adds inside a host join few flows, so only the platform's count. */
    count_solver_work(r, (path->where == WITHIN_HOST ? back->count : path->count) + back->count, now);
    double volume = r->net->message(r->net->machine, path, bytes_of(r, message)).volume;
    if (flows_add(&r->flows, message, path, back, volume, now))
        plan_event(r, r->flows.next_tick, TICK, 0);
}

/* The last rank enters at time 0. */
static void enter(replay *r, int rank)
{
    if (!r->net->head_starts) {
        wake(r, rank, 0);
        return;
    }
    r->ranks[rank].clock = -r->net->head_starts[rank];
    r->last_change = fmin(r->last_change, r->ranks[rank].clock);
    plan_event(r, r->ranks[rank].clock, WAKING, rank);
}

static double replay_events(replay *r, double limit)
{
    for (int rank = 0; rank < r->s->rank_count; rank++)
        walker_start(&r->ranks[rank].steps, schedule_of(r->s, rank));
    for (int rank = 0; rank < r->s->rank_count; rank++)
        enter(r, rank);
    while (r->events.count > 0) {
        heap_entry next = heap_pop(&r->events);
        event_kind kind = next.item >> KIND_SHIFT;
        int subject = next.item & SUBJECT_MASK;
        double now = next.key;
        if (now > limit && kind != TICK)
            return INFINITY;
        if (kind == ARRIVAL)
            arrive(r, subject, now);
        else if (kind == WAKING)
            wake(r, subject, now);
        else if (kind == DEPARTURE)
            depart(r, subject, now);
        else if (now == r->flows.next_tick && flows_tick(&r->flows, now)) /* else an earlier tick has replaced it */
            plan_event(r, r->flows.next_tick, TICK, 0);
    }
    double last = 0;
    for (int rank = 0; rank < r->s->rank_count; rank++)
        last = fmax(last, r->ranks[rank].clock);
    return last;
}

static void replay_free(replay *r)
{
    for (int rank = 0; rank < r->s->rank_count; rank++) {
        walker_free(&r->ranks[rank].steps);
        free(r->ranks[rank].ended.at);
    }
    free(r->ranks);
    free(r->transfers);
    free(r->events.at);
    flows_free(&r->flows);
    matching_free(&r->m);
}

replay_outcome replay_schedule(const network_model *net, const schedule *s, double limit)
{
    replay r = {.net = net, .s = s, .ranks = NEW_ARRAY(rank_state, s->rank_count)};
    r.flows = (flows){.net = net, .next_tick = NO_TICK, .arrives = plan_arrival, .user = &r};
    replay_outcome result = {.time = INFINITY};
    reason why;
    if (matching_find(s, &r.m, &why)) {
        r.transfers = NEW_ARRAY(transfer_state, r.m.count);
        result.time = replay_events(&r, limit);
    }
    result.solved_links = r.solved_links;
    result.work = r.m.count + r.flows.work / FLOWS_AS_COSTLY_AS_A_STEP;
    replay_free(&r);
    return result;
}
