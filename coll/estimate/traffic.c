#include "estimate/traffic.h"

#include <math.h>

traffic traffic_new(const network_model *net, solver_budget budget)
{
    return (traffic){.rates = {net}, .budget = budget, .first_change = INFINITY, .solution_due = INFINITY};
}

void traffic_free(traffic *t)
{
    fair_rates_free(&t->rates);
    free(t->flows.at);
    agenda_free(&t->ends);
}

static bool is_over_budget(const traffic *t)
{
    return t->rates.work > t->budget.free_work + t->budget.work_a_flow * t->started;
}

static void note_change(traffic *t, double now, double flow_s)
{
    bool may_wait = ++t->changes < t->budget.share_of_flows * t->rates.revised.count;
    double due = may_wait ? now + t->budget.share_of_time * flow_s : now;
    t->last_change = now;
    t->first_change = LESSER(t->first_change, now);
    t->solution_due = LESSER(t->solution_due, due);
}

void traffic_start(traffic *t, int message, const network_path *path, message_cost cost, double now)
{
    int number = fair_rates_add(&t->rates, path, cost.latency > 0 ? path->weight : 1);
    if (number == t->flows.count)
        APPEND(t->flows) = (flow_progress){0};
    t->flows.at[number] = (flow_progress){message, now, cost.volume, 0, now};
    t->started++;
    note_change(t, now, is_over_budget(t) ? cost.volume / fair_rates_guess(&t->rates, number) : 0);
}

static void solve(traffic *t, double now)
{
    double middle = (t->first_change + now) / 2;
    fair_rates_solve(&t->rates);
    for (int i = 0; i < t->rates.revised.count; i++) {
        int number = t->rates.revised.at[i];
        flow_progress *flow = &t->flows.at[number];
        double rate = t->rates.flows.at[number].rate, since = flow->rate > 0 ? middle : flow->since;
        if (rate == flow->rate)
            continue;
        flow->left -= flow->rate * (since - flow->since);
        flow->since = since;
        flow->rate = rate;
        agenda_put(&t->ends, number, GREATER(now, since + flow->left / rate));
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

void traffic_take_arrivals(traffic *t, double now, double limit, number_list *messages)
{
    messages->count = 0;
    agenda_take(&t->ends, limit, messages);
    for (int i = 0; i < messages->count; i++) {
        int number = messages->at[i];
        const flow_progress *flow = &t->flows.at[number];
        messages->at[i] = flow->message;
        fair_rates_remove(&t->rates, number);
        note_change(t, now, is_over_budget(t) ? (now - flow->started) : 0);
    }
}
