#include "estimate/player.h"

#include <math.h>

/* A wait takes a send that ended as it was posted before all else. */
enum { UNWATCHED = 0, BEFORE_ALL_TURNS = 0, NO_MESSAGE = -1 };

enum { USES_AS_COSTLY_AS_AN_ACTION = 8 };

typedef struct {
    int turn;         /* from 1: its place among the transfers that its rank has watched */
    int message;      /* if it has one */
    bool has_message; /* it is a receive whose send is posted */
    bool posted, ended, ended_at_once;
} transfer_state;

/* From its send until its receive has been waited for. */
typedef struct {
    const network_path *path;
    message_cost cost;
    int send, receive; /* transfers */
    int from, to;      /* their ranks */
    bool arrived;
    void *observed;
    double matched; /* when the later of its two ends was posted */
} message;

typedef struct {
    heap ended; /* watched transfers, by turn */
    int turns;
    int sending;    /* the message whose send it is paying for, or NO_MESSAGE */
    int taken;      /* the transfer that its wait has got, or NO_TRANSFER */
    int blocked_in; /* the blocking send that it is in, or NO_TRANSFER */
    bool blocks;    /* the send that it is paying for */
    bool waits;
} rank_state;

struct player {
    const network_model *net;
    const rank_program *program;
    const play_options *options;
    transfer_state *transfers;
    rank_state *ranks;
    VECTOR(message) messages;
    number_list unused_messages;
    agenda wakings;    /* ranks */
    agenda departures; /* messages, when their latency is over */
    traffic traffic;
    number_list awake, due; /* ranks, and messages */
    double now, last_return;
    int returned;
    int64_t actions;
};

static void offer(player *p, int number, int transfer)
{
    const transfer_state *state = &p->transfers[transfer];
    rank_state *rank = &p->ranks[number];
    /* A rank that is waiting gets the transfer that wakes it, whatever else ends at this instant. */
    heap_push(&rank->ended, state->ended_at_once || rank->waits ? BEFORE_ALL_TURNS : state->turn, transfer);
    if (rank->waits)
        APPEND(p->awake) = number;
    rank->waits = false;
}

static void end_transfer(player *p, int rank, int transfer)
{
    p->transfers[transfer].ended = true;
    if (p->ranks[rank].blocked_in == transfer)
        APPEND(p->awake) = rank;
    if (p->transfers[transfer].turn != UNWATCHED)
        offer(p, rank, transfer);
}

void player_watch(player *p, int rank, int transfer)
{
    p->transfers[transfer].turn = ++p->ranks[rank].turns;
    if (p->transfers[transfer].ended)
        offer(p, rank, transfer);
}

static void depart(player *p, int number)
{
    const message *m = &p->messages.at[number];
    traffic_start(&p->traffic, number, m->path, m->cost, p->now);
}

static void set_off(player *p, int number)
{
    double latency = p->messages.at[number].cost.latency;
    if (latency > 0)
        agenda_put(&p->departures, number, p->now + latency);
    else
        depart(p, number);
}

static void arrive(player *p, int number)
{
    message *m = &p->messages.at[number];
    m->arrived = true;
    if (!m->cost.detached)
        end_transfer(p, m->from, m->send);
    if (p->transfers[m->receive].posted)
        end_transfer(p, m->to, m->receive);
}

static int new_message(player *p, int from, action send)
{
    if (p->unused_messages.count == 0) {
        APPEND(p->unused_messages) = p->messages.count;
        APPEND(p->messages) = (message){0};
    }
    int number = p->unused_messages.at[--p->unused_messages.count];
    const network_path *path = p->net->rank_path(p->net->machine, from, send.peer);
    message *m = &p->messages.at[number];
    *m = (message){path,          p->net->message(p->net->machine, path, send.bytes),
                   send.transfer, p->program->partner[send.transfer],
                   from,          send.peer};
    if (p->options->observer)
        m->observed = p->options->observer->sent(from, send.peer, send.bytes, p->now);
    return number;
}

static void post_send(player *p, int number)
{
    message *m = &p->messages.at[number];
    transfer_state *receive = &p->transfers[m->receive];
    m->matched = p->now;
    receive->message = number;
    receive->has_message = true;
    p->transfers[m->send].ended_at_once = m->cost.detached;
    if (m->cost.detached)
        end_transfer(p, m->from, m->send);
    if (m->cost.eager || receive->posted)
        set_off(p, number);
}

static void post_receive(player *p, int transfer)
{
    transfer_state *receive = &p->transfers[transfer];
    receive->posted = true;
    if (!receive->has_message)
        return;
    message *m = &p->messages.at[receive->message];
    m->matched = p->now;
    if (!m->cost.eager)
        set_off(p, receive->message);
    else if (m->arrived)
        end_transfer(p, m->to, transfer);
}

/* Gives what that costs the rank. */
static double take_ended(player *p, rank_state *rank)
{
    rank->taken = heap_pop(&rank->ended).item;
    if (!p->transfers[rank->taken].has_message)
        return 0;
    int received = p->transfers[rank->taken].message;
    APPEND(p->unused_messages) = received;
    const message *m = &p->messages.at[received];
    if (m->observed)
        p->options->observer->received(m->observed, m->matched, p->now + m->cost.receive);
    return m->cost.receive;
}

static void note_return(player *p, int rank)
{
    p->returned++;
    p->last_return = p->now;
    if (p->options->finish)
        p->options->finish[rank] = p->now - p->options->start;
}

/* Gives the seconds that it keeps the rank busy, or INFINITY if the rank waits or has returned. */
static double perform(player *p, int number, action next)
{
    rank_state *rank = &p->ranks[number];
    switch (next.kind) {
    case DO_SEND:
    case DO_BLOCKING_SEND: {
        rank->sending = new_message(p, number, next);
        rank->blocks = next.kind == DO_BLOCKING_SEND;
        const message_cost *cost = &p->messages.at[rank->sending].cost;
        return next.kind == DO_SEND ? cost->send : cost->blocking_send;
    }
    case DO_RECEIVE:
        post_receive(p, next.transfer);
        return 0;
    case DO_REDUCE:
        return p->net->reduction(p->net->machine, next.bytes);
    case DO_WAIT:
        rank->waits = rank->ended.count == 0;
        return rank->waits ? INFINITY : take_ended(p, rank);
    default:
        note_return(p, number);
        return INFINITY;
    }
}

/* False if the rank now waits for the message to arrive. */
static bool finish_sending(player *p, rank_state *rank)
{
    const message *m = &p->messages.at[rank->sending];
    rank->blocked_in = rank->blocks && !m->cost.detached ? m->send : NO_TRANSFER;
    post_send(p, rank->sending);
    rank->sending = NO_MESSAGE;
    return rank->blocked_in == NO_TRANSFER;
}

static void run_rank(player *p, int number)
{
    rank_state *rank = &p->ranks[number];
    double busy_s = 0;
    for (; busy_s <= 0; p->actions++) {
        if (rank->sending != NO_MESSAGE && !finish_sending(p, rank))
            return;
        rank->blocked_in = NO_TRANSFER;
        action next = p->program->next(p->program->state, p, number, rank->taken);
        rank->taken = NO_TRANSFER;
        busy_s = perform(p, number, next);
    }
    if (isfinite(busy_s))
        agenda_put(&p->wakings, number, p->now + GREATER(busy_s, p->net->precision));
}

/* All that is due within the precision happens now. What it causes waits for the next instant, however near. */
static void play_instant(player *p)
{
    double limit = p->now + p->net->precision;
    limit = limit > p->now ? limit : nextafter(p->now, INFINITY);
    traffic_take_arrivals(&p->traffic, p->now, limit, &p->due);
    for (int i = 0; i < p->due.count; i++)
        arrive(p, p->due.at[i]);
    p->due.count = 0;
    agenda_take(&p->departures, limit, &p->due);
    for (int i = 0; i < p->due.count; i++)
        depart(p, p->due.at[i]);
    agenda_take(&p->wakings, limit, &p->awake);
    for (int i = 0; i < p->awake.count; i++)
        run_rank(p, p->awake.at[i]);
    p->awake.count = 0;
}

static play_outcome play_to_end(player *p)
{
    const play_options *options = p->options;
    while (p->returned < p->program->layout->ranks) {
        double next = traffic_next_time(&p->traffic, p->now);
        double waking = agenda_next_time(&p->wakings), departure = agenda_next_time(&p->departures);
        p->now = LESSER(next, LESSER(waking, departure));
        if (isinf(p->now))
            return (play_outcome){PLAYED_TO_DEADLOCK, INFINITY};
        if (p->now - options->start > options->limit)
            return (play_outcome){PLAYED_TO_LIMIT, INFINITY};
        play_instant(p);
    }
    return (play_outcome){PLAYED_TO_END, p->last_return - options->start};
}

play_outcome player_play(const network_model *net, const rank_program *program, const play_options *options)
{
    int ranks = program->layout->ranks;
    player p = {net,
                program,
                options,
                NEW_ARRAY(transfer_state, program->transfer_count),
                NEW_ARRAY(rank_state, ranks),
                .traffic = traffic_new(net, options->budget),
                .now = options->start};
    for (int rank = 0; rank < ranks; rank++) {
        p.ranks[rank] = (rank_state){.sending = NO_MESSAGE, .taken = NO_TRANSFER, .blocked_in = NO_TRANSFER};
        agenda_put(&p.wakings, rank, options->start + (options->arrivals ? options->arrivals[rank] : 0));
    }
    play_outcome outcome = play_to_end(&p);
    outcome.full_solver_work = p.traffic.full_work;
    outcome.work = p.actions + p.traffic.rates.work / USES_AS_COSTLY_AS_AN_ACTION;
    for (int rank = 0; rank < ranks; rank++)
        free(p.ranks[rank].ended.at);
    void *lists[] = {p.transfers, p.ranks, p.messages.at, p.unused_messages.at, p.awake.at, p.due.at};
    for (int i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
    agenda_free(&p.wakings);
    agenda_free(&p.departures);
    traffic_free(&p.traffic);
    return outcome;
}
