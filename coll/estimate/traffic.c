#include "estimate/traffic.h"

#include <math.h>

enum { NO_MESSAGE = -1 };

/* Among fewer messages, too few take the same path to pay for looking. */
enum { LEAST_FLOOD = 8192 };

traffic traffic_new(const network_model *net, solver_budget budget)
{
    return (traffic){.rates = {net}, .budget = budget, .first_change = INFINITY, .solution_due = INFINITY};
}

void traffic_free(traffic *t)
{
    fair_rates_free(&t->rates);
    for (int i = 0; i < t->flows.count; i++)
        free(t->flows.at[i].later.at);
    free(t->flows.at);
    free(t->messages.at);
    free(t->ending.at);
    free(t->flow_of_path.slots);
    agenda_free(&t->ends);
}

static bool is_over_budget(const traffic *t)
{
    return t->rates.work > t->budget.free_work + t->budget.work_a_flow * t->started;
}

static void note_change(traffic *t, double now, double flow_s)
{
    bool may_wait = ++t->changes < t->budget.share_of_flows * t->rates.revised_copies;
    double due = may_wait ? now + t->budget.share_of_time * flow_s : now;
    t->last_change = now;
    t->first_change = LESSER(t->first_change, now);
    t->solution_due = LESSER(t->solution_due, due);
}

static int new_flow(traffic *t, const network_path *path, double weight)
{
    int number = fair_rates_add(&t->rates, path, weight);
    if (number == t->flows.count)
        APPEND(t->flows) = (flow_progress){0};
    flow_progress *flow = &t->flows.at[number];
    *flow = (flow_progress){.first = NO_MESSAGE, .first_unrated = NO_MESSAGE, .later = flow->later};
    return number;
}

static int shared_flow(traffic *t, const network_path *path)
{
    int *number = map_at(&t->flow_of_path, (uintptr_t)path);
    if (t->flows.at[*number].path == path && t->rates.flows.at[*number].copies > 0) {
        fair_rates_add_copy(&t->rates, *number);
    } else {
        *number = new_flow(t, path, path->weight);
        t->flows.at[*number].path = path;
    }
    return *number;
}

static int flow_for(traffic *t, const network_path *path, message_cost cost)
{
    if (cost.latency <= 0)
        return new_flow(t, path, 1);
    bool is_flood = t->rates.copies > LEAST_FLOOD && is_over_budget(t);
    return is_flood ? shared_flow(t, path) : new_flow(t, path, path->weight);
}

void traffic_start(traffic *t, int message, const network_path *path, message_cost cost, double now)
{
    int number = flow_for(t, path, cost);
    while (t->messages.count <= message)
        APPEND(t->messages) = (message_progress){0};
    t->messages.at[message] = (message_progress){now, cost.volume, t->flows.at[number].first_unrated};
    t->flows.at[number].first_unrated = message;
    t->started++;
    note_change(t, now, is_over_budget(t) ? cost.volume / fair_rates_guess(&t->rates, number) : 0);
}

/* It has had the flow's rate from its start. */
static void give_rate(flow_progress *flow, int message, const message_progress *own)
{
    if (flow->first == NO_MESSAGE) {
        flow->first = message;
        flow->since = own->started;
        flow->left = own->volume;
        return;
    }
    double left = own->volume - flow->rate * (flow->since - own->started);
    double mark = flow->first_mark + left - flow->left;
    if (left >= flow->left) {
        heap_push(&flow->later, mark, message);
        return;
    }
    heap_push(&flow->later, flow->first_mark, flow->first);
    flow->first = message;
    flow->first_mark = mark;
    flow->left = left;
}

static double first_end(const flow_progress *flow) { return flow->since + flow->left / flow->rate; }

static void solve(traffic *t, double now)
{
    double middle = (t->first_change + now) / 2;
    fair_rates_solve(&t->rates);
    for (int i = 0; i < t->rates.revised.count; i++) {
        int number = t->rates.revised.at[i];
        flow_progress *flow = &t->flows.at[number];
        double rate = t->rates.flows.at[number].rate;
        if (rate == flow->rate && flow->first_unrated == NO_MESSAGE)
            continue;
        if (flow->rate > 0) {
            flow->left -= flow->rate * (middle - flow->since);
            flow->since = middle;
        }
        flow->rate = rate;
        for (int message = flow->first_unrated; message != NO_MESSAGE; message = t->messages.at[message].next_unrated)
            give_rate(flow, message, &t->messages.at[message]);
        flow->first_unrated = NO_MESSAGE;
        agenda_put(&t->ends, number, GREATER(now, first_end(flow)));
    }
    t->first_change = t->solution_due = INFINITY;
    t->changes = 0;
}

double traffic_next_time(traffic *t, double now)
{
    t->full_work += t->last_change == now ? (double)t->rates.uses : 0;
    if (t->solution_due <= now + t->rates.net->precision)
        solve(t, now);
    double end = agenda_next_time(&t->ends);
    return LESSER(end, t->solution_due);
}

/* Gives its message. */
static int take_first(traffic *t, int number, double now)
{
    flow_progress *flow = &t->flows.at[number];
    int message = flow->first;
    flow->first = NO_MESSAGE;
    if (flow->later.count > 0) {
        heap_entry next = heap_pop(&flow->later);
        flow->left += next.key - flow->first_mark;
        flow->first = next.item;
        flow->first_mark = next.key;
    }
    fair_rates_remove(&t->rates, number);
    note_change(t, now, is_over_budget(t) ? now - t->messages.at[message].started : 0);
    return message;
}

void traffic_take_arrivals(traffic *t, double now, double limit, number_list *messages)
{
    messages->count = t->ending.count = 0;
    agenda_take(&t->ends, limit, &t->ending);
    for (int i = 0; i < t->ending.count; i++) {
        int number = t->ending.at[i];
        const flow_progress *flow = &t->flows.at[number];
        do {
            int message = take_first(t, number, now);
            APPEND(*messages) = message;
        } while (flow->first != NO_MESSAGE && first_end(flow) < limit);
        if (flow->first != NO_MESSAGE)
            agenda_put(&t->ends, number, first_end(flow));
    }
}
