#include "model/bound.h"

#include "schedule/matching.h"

#include <math.h>

enum {
    MOST_ROUTES_TO_SUM = 1 << 18,
    LEAST_SEGMENTED_BLOCK = 1 << 20,
    LEAST_DIRECT_BLOCK =
        2048 /* SMPI's all-to-all may relay shorter blocks, in far fewer messages. Its allgather never does. */
};

double bound_with_margin(const fabric *net, double seconds) { return net->exact ? fmax(0, 0.99 * seconds - 2e-8) : 0; }

typedef VECTOR(double) link_loads;

static void add_load(const fabric *net, link_loads *loads, const network_path *way, double volume)
{
    while (loads->count < net->link_bandwidth.count)
        APPEND(*loads) = 0;
    for (int i = 0; i < way->count && loads->at; i++)
        loads->at[way->links[i]] += volume;
}

static double drain(const fabric *net, link_loads loads)
{
    double longest = 0;
    for (int link = 0; link < loads.count; link++)
        longest = fmax(longest, loads.at[link] / net->link_bandwidth.at[link]);
    free(loads.at);
    return longest;
}

typedef struct {
    const schedule *s;
    matching m;
    int *waits;
    double *start, *busy;
    step_list ready;
    double longest;
} chains;

static void release(chains *c, int number)
{
    int partner = c->m.partner[number];
    if (partner < 0 || c->waits[partner] == 0)
        APPEND(c->ready) = number;
}

static void end_step(chains *c, int number, double time, double busy)
{
    int rank = c->m.rank[number];
    const rank_steps *own = schedule_of(c->s, rank);
    c->longest = fmax(c->longest, fmax(time, c->busy[rank] += busy));
    for (int link = matching_step(c->s, &c->m, number)->waiters; link >= 0; link = own->links.at[link].next) {
        int waiter = c->m.first[rank] + own->links.at[link].step;
        c->start[waiter] = fmax(c->start[waiter], time);
        if (--c->waits[waiter] == 0)
            release(c, waiter);
    }
}

static void end_message(fabric *net, chains *c, int send, link_loads *loads)
{
    const step *each = matching_step(c->s, &c->m, send);
    int receive = c->m.partner[send];
    const network_path *way = fabric_rank_path(net, c->m.rank[send], each->peer);
    message_cost cost = fabric_message(net, way, (double)each->count * c->s->call.unit);
    double posted = c->start[send] + cost.send;
    double arrived =
        (cost.eager ? posted : fmax(posted, c->start[receive])) + cost.latency + cost.volume / way->bandwidth;
    add_load(net, loads, way, cost.volume);
    end_step(c, send, cost.detached ? posted : arrived, cost.send);
    end_step(c, receive, fmax(arrived, c->start[receive]) + cost.receive, cost.receive);
}

double bound_of_schedule(fabric *net, const schedule *s)
{
    chains c = {.s = s};
    link_loads loads = {0};
    reason why;
    int count = matching_find(s, &c.m, &why) ? c.m.count : 0;
    c.waits = NEW_ARRAY(int, count);
    c.start = NEW_ARRAY(double, count);
    c.busy = NEW_ARRAY(double, s->rank_count);
    for (int number = 0; number < count; number++)
        c.waits[number] = -1;
    for (int number = 0; number < count; number++)
        if ((c.waits[number] = matching_step(s, &c.m, number)->waits) == 0)
            release(&c, number);
    while (c.ready.count > 0) {
        int number = c.ready.at[--c.ready.count];
        const step *each = matching_step(s, &c.m, number);
        double work = each->kind == REDUCE ? costs_of_reduction(net->costs, (double)each->count * s->call.unit) : 0;
        if (c.m.partner[number] < 0)
            end_step(&c, number, c.start[number] + work, work);
        else
            end_message(net, &c, each->kind == SEND ? number : c.m.partner[number], &loads);
    }
    free(c.waits);
    free(c.start);
    free(c.busy);
    free(c.ready.at);
    matching_free(&c.m);
    return bound_with_margin(net, fmax(c.longest, drain(net, loads)));
}

static double cheapest_send(const fabric *net)
{
    double least = INFINITY;
    for (int i = 0; i < net->price_steps.count; i++)
        for (locality where = BETWEEN_HOSTS; where <= WITHIN_HOST; where++)
            least = fmin(least, costs_of_message(net->costs, net->price_steps.at[i], where).send);
    return least;
}

double bound_of_messages(const fabric *net, int64_t messages)
{
    return bound_with_margin(net, (double)messages * cheapest_send(net) / net->layout->ranks);
}

int64_t bound_messages_within(const fabric *net, double seconds)
{
    double messages = (1.02 * seconds + 1e-7) * net->layout->ranks / cheapest_send(net);
    return net->exact && messages < 1e15 ? (int64_t)messages + 1 : 0;
}

/* On a large machine only some hosts' traffic is summed, which weakens the bound and keeps it true. */
static double all_to_all(fabric *net, double block)
{
    const layout *where = net->layout;
    link_loads loads = {0};
    double least_overhead = INFINITY;
    for (int a = 0; a < net->hosts.count && (a == 0 || a * net->hosts.count < MOST_ROUTES_TO_SUM); a++)
        for (int b = 0; b < net->hosts.count; b++) {
            int from = net->hosts.at[a], to = net->hosts.at[b];
            double messages = (double)where->nodes[from].size * (where->nodes[to].size - (a == b));
            if (messages == 0)
                continue;
            const network_path *way = fabric_host_path(net, from, to);
            message_cost cost = fabric_message(net, way, block);
            least_overhead = fmin(least_overhead, cost.send + cost.receive);
            add_load(net, &loads, way, messages * cost.volume);
        }
    return fmax(drain(net, loads), (where->ranks - 1) * least_overhead);
}

/* SMPI takes every kth rank for a leader if all hosts have k ranks, and else every rank. */
static int leader_stride(const fabric *net)
{
    int stride = net->layout->nodes[net->hosts.at[0]].size;
    for (int i = 1; i < net->hosts.count; i++)
        stride = net->layout->nodes[net->hosts.at[i]].size == stride ? stride : 1;
    return stride;
}

/* Each block goes round every `stride`th rank twice, one hop after the other, but for two hops. */
static double ring(fabric *net, call_shape call, int stride)
{
    const layout *where = net->layout;
    int64_t members = where->ranks / stride, block = call.count / members * call.unit;
    double round = 0, slowest = 0;
    for (int rank = 0; rank < where->ranks && members > 2 && block > 0 && block < LEAST_SEGMENTED_BLOCK;
         rank += stride) {
        const network_path *way = fabric_host_path(net, where->host[rank], where->host[(rank + stride) % where->ranks]);
        message_cost cost = fabric_message(net, way, (double)block);
        double hop = cost.send + cost.latency + cost.volume / way->bandwidth + cost.receive;
        round += hop;
        slowest = fmax(slowest, hop);
    }
    return 2 * (round - slowest);
}

double bound_of_builtin(fabric *net, const builtin *which, call_shape call)
{
    int64_t block = divide_up(call.count, net->layout->ranks) * call.unit;
    double bound = 0;
    if (net->layout->ranks > 1 && block > 0 && which->all_to_all_phases)
        bound = (block < LEAST_DIRECT_BLOCK ? 1 : which->all_to_all_phases) * all_to_all(net, (double)block);
    if (which->traits & LONG_RING)
        bound = ring(net, call, which->traits & HOST_AWARE ? leader_stride(net) : 1);
    return bound_with_margin(net, bound);
}
