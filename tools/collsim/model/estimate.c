#include "model/estimate.h"

#include "model/flows.h"
#include "runtime/executor.h"
#include "schedule/matching.h"

#include <math.h>

/* Events at the same time are taken in this order. */
typedef enum { ARRIVAL, WAKING, DEPARTURE, TICK } event_kind;
enum { KIND_SHIFT = 29, SUBJECT_MASK = (1 << KIND_SHIFT) - 1, FLOWS_AS_COSTLY_AS_A_STEP = 6 };

/* SimGrid solves for the rates of all flows again at each instant at which one starts or ends. */
static const double SIMGRID_S_A_MESSAGE = 8e-6, SIMGRID_S_A_SOLVED_LINK = 4e-8, SIMGRID_PRECISION_S = 1e-9;
static const double BROKEN_TIES = 0.15; /* of the flows that start together here, the share that do not there */

typedef struct {
    int waits;
    int turn; /* 1 + its place among the rank's posted requests; 0 until it is posted */
    bool arrived;
    float receive_cost;
    double posted_at;
} step_state;

typedef struct {
    heap ready, finished;
    double clock;
    int posted;
    bool awake;
} rank_state;

typedef struct {
    fabric *net;
    const schedule *s;
    matching m;
    step_state *steps;
    rank_state *ranks;
    heap events;
    flows flows;
    double last_change, solved_links;
} play;

static void plan_event(play *p, double time, event_kind kind, int subject)
{
    heap_push(&p->events, time, (int)kind << KIND_SHIFT | subject);
}

static void plan_arrival(void *user, int send, double time) { plan_event(user, time, ARRIVAL, send); }

static const network_path *route_between(const play *p, int from, int to)
{
    return fabric_host_path(p->net, p->s->layout->host[from], p->s->layout->host[to]);
}

static message_cost cost_of(const play *p, int send, const network_path **way)
{
    const step *each = matching_step(p->s, &p->m, send);
    *way = fabric_rank_path(p->net, p->m.rank[send], each->peer);
    return fabric_message(p->net, *way, (double)each->count * p->s->call.unit);
}

static void complete(play *p, int number)
{
    int rank = p->m.rank[number];
    const rank_steps *own = schedule_of(p->s, rank);
    for (int link = matching_step(p->s, &p->m, number)->waiters; link >= 0; link = own->links.at[link].next) {
        int index = own->links.at[link].step;
        if (--p->steps[p->m.first[rank] + index].waits == 0)
            heap_push(&p->ranks[rank].ready, step_priority(&own->steps.at[index]), p->m.first[rank] + index);
    }
}

static void request_ends(play *p, int number, double time)
{
    int rank = p->m.rank[number];
    heap_push(&p->ranks[rank].finished, p->steps[number].turn, number);
    if (!p->ranks[rank].awake)
        plan_event(p, time, WAKING, rank);
    p->ranks[rank].awake = true;
}

static void launch(play *p, int send, const network_path *way, message_cost cost, double time)
{
    if (way->count == 0)
        plan_arrival(p, send, time + cost.latency + cost.volume / way->bandwidth);
    else
        plan_event(p, time + cost.latency, DEPARTURE, send);
}

static void post(play *p, rank_state *rank, int number, step_kind kind)
{
    step_state *own = &p->steps[number], *other = &p->steps[p->m.partner[number]];
    int send = kind == SEND ? number : p->m.partner[number];
    own->turn = ++rank->posted;
    own->posted_at = rank->clock;
    if (kind == RECEIVE && !other->turn)
        return;
    const network_path *way;
    message_cost cost = cost_of(p, send, &way);
    if (kind == SEND) {
        own->posted_at = rank->clock += cost.send;
        other->receive_cost = (float)cost.receive;
        if (cost.detached)
            heap_push(&rank->finished, 0, number);
    }
    if (cost.eager ? kind == SEND : other->turn)
        launch(p, send, way, cost, cost.eager ? own->posted_at : fmax(own->posted_at, other->posted_at));
    else if (kind == RECEIVE && other->arrived)
        heap_push(&rank->finished, own->turn, number);
}

/* Runs the rank until it has to wait, or until its clock is ahead and others may have news for it. */
static void wake(play *p, int index, double now)
{
    rank_state *rank = &p->ranks[index];
    rank->clock = fmax(rank->clock, now);
    for (;;) {
        if (rank->ready.count > 0) {
            int number = heap_pop(&rank->ready).item;
            const step *each = matching_step(p->s, &p->m, number);
            if (each->kind == SEND || each->kind == RECEIVE) {
                post(p, rank, number, each->kind);
                continue;
            }
            if (each->kind == REDUCE)
                rank->clock += costs_of_reduction(p->net->costs, (double)each->count * p->s->call.unit);
            complete(p, number);
        } else if (rank->finished.count > 0 && (rank->clock <= now || rank->finished.at[0].key == 0)) {
            int number = heap_pop(&rank->finished).item;
            rank->clock += p->steps[number].receive_cost;
            complete(p, number);
        } else {
            break;
        }
    }
    if ((rank->awake = rank->finished.count > 0))
        plan_event(p, rank->clock, WAKING, index);
}

static void arrive(play *p, int send, double now)
{
    p->steps[send].arrived = true;
    if ((double)matching_step(p->s, &p->m, send)->count * p->s->call.unit >= p->net->costs->detached_below)
        request_ends(p, send, now);
    if (p->steps[p->m.partner[send]].turn)
        request_ends(p, p->m.partner[send], now);
}

static void depart(play *p, int send, double now)
{
    const network_path *way, *back = route_between(p, p->m.rank[p->m.partner[send]], p->m.rank[send]);
    message_cost cost = cost_of(p, send, &way);
    bool new_instant = now > p->last_change + SIMGRID_PRECISION_S;
    p->last_change = new_instant ? now : p->last_change;
    p->solved_links += (new_instant ? 1 : BROKEN_TIES) * p->flows.active.count * (way->count + back->count);
    if (flows_add(&p->flows, send, way, back, cost.volume, now))
        plan_event(p, p->flows.next_tick, TICK, 0);
}

static double play_events(play *p, double limit)
{
    while (p->events.count > 0) {
        heap_entry next = heap_pop(&p->events);
        event_kind kind = next.item >> KIND_SHIFT;
        int subject = next.item & SUBJECT_MASK;
        if (next.key > limit && kind != TICK)
            return INFINITY;
        if (kind == ARRIVAL)
            arrive(p, subject, next.key);
        else if (kind == WAKING)
            wake(p, subject, next.key);
        else if (kind == DEPARTURE)
            depart(p, subject, next.key);
        else if (next.key == p->flows.next_tick && flows_tick(&p->flows, next.key))
            plan_event(p, p->flows.next_tick, TICK, 0);
    }
    double last = 0;
    for (int rank = 0; rank < p->s->rank_count; rank++)
        last = fmax(last, p->ranks[rank].clock);
    return last;
}

estimate estimate_schedule(fabric *net, const schedule *s, double limit)
{
    play p = {.net = net, .s = s, .ranks = NEW_ARRAY(rank_state, s->rank_count)};
    p.flows = (flows){.net = net, .next_tick = -1, .arrives = plan_arrival, .user = &p};
    reason why;
    double time = INFINITY;
    if (matching_find(s, &p.m, &why)) {
        p.steps = NEW_ARRAY(step_state, p.m.count);
        for (int number = 0; number < p.m.count; number++) {
            const step *each = matching_step(s, &p.m, number);
            if ((p.steps[number].waits = each->waits) == 0)
                heap_push(&p.ranks[p.m.rank[number]].ready, step_priority(each), number);
        }
        for (int rank = 0; rank < s->rank_count; rank++)
            wake(&p, rank, 0);
        time = play_events(&p, limit);
    }
    estimate result = {time, SIMGRID_S_A_MESSAGE * s->messages + SIMGRID_S_A_SOLVED_LINK * p.solved_links,
                       p.m.count + p.flows.work / FLOWS_AS_COSTLY_AS_A_STEP};
    for (int rank = 0; rank < s->rank_count; rank++) {
        free(p.ranks[rank].ready.at);
        free(p.ranks[rank].finished.at);
    }
    free(p.ranks);
    free(p.steps);
    free(p.events.at);
    flows_free(&p.flows);
    matching_free(&p.m);
    return result;
}
