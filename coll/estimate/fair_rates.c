#include "estimate/fair_rates.h"

#include <math.h>

static bool is_kept(const fair_rates *f, int flow) { return f->states.at[flow] >= NO_LINK; }

/* A change that has spread so often will likely go far, so all that it can reach is then solved at once. */
enum { LOCAL_SOLUTIONS = 2, MANY_ARE_ONE_IN = 3 };
enum { FETCHED_AHEAD = 4 };

static const double ROUNDING = 1e-9; /* levels and loads that differ by this share are the same */

/* A flow's figures, as one of its links sees them. */
typedef struct {
    double rate, weight, most_rate;
} link_load;

static link_load load_of(const fair_flow *flow, double share)
{
    share *= flow->copies;
    return (link_load){share * flow->rate, share * flow->weight, share * flow->most_rate};
}

static inline void open_links(fair_rates *f, const link_use *use, const link_use *end, link_load load)
{
    for (fair_link *links = f->links.at; use < end; use++) {
        fair_link *link = &links[use->link];
        if (!link->touched) {
            APPEND(f->touched) = use->link;
            link->touched = true;
            link->demand = link->most = 0;
        }
        link->open++;
        link->spare += load.rate;
        link->demand += load.weight;
        link->most += load.most_rate;
    }
}

/* Takes its rate back from its links. */
static void open_flow(fair_rates *f, int number)
{
    const fair_flow *flow = &f->flows.at[number];
    const link_use *path = flow->links.at, *back = path + flow->path_links;
    f->states.at[number] = RATE_OPEN;
    f->lowest_cap = LESSER(f->lowest_cap, flow->most_rate / flow->weight);
    f->work += (int64_t)flow->copies * flow->links.count;
    open_links(f, path, back, load_of(flow, 1));
    open_links(f, back, path + flow->links.count, load_of(flow, f->net->reverse_load));
}

/* Many flows lie far apart in memory, so those that come later in the list are fetched meanwhile. */
static inline int flow_at(const fair_rates *f, const number_list *flows, int i)
{
    if (i + 2 * FETCHED_AHEAD < flows->count) {
        __builtin_prefetch(&f->flows.at[flows->at[i + 2 * FETCHED_AHEAD]]);
        __builtin_prefetch(f->flows.at[flows->at[i + FETCHED_AHEAD]].links.at);
    }
    return flows->at[i];
}

static void open_revised_flows(fair_rates *f)
{
    for (; f->open_flows < f->revised.count; f->open_flows++)
        open_flow(f, flow_at(f, &f->revised, f->open_flows));
}

/* It is yet to be opened. */
static void revise(fair_rates *f, int flow)
{
    if (f->states.at[flow] != NO_LINK)
        f->links.at[f->states.at[flow]].holds--;
    f->states.at[flow] = RATE_OPEN;
    f->revised_copies += f->flows.at[flow].copies;
    APPEND(f->revised) = flow;
}

static void revise_held_flows(fair_rates *f, int link)
{
    const fair_link *holder = &f->links.at[link];
    for (const link_user *user = holder->flows.at; holder->holds > 0; user++)
        if (f->states.at[user->flow] == link)
            revise(f, user->flow);
}

/* One solution for all flows costs less than several for many of them. */
static void revise_all_if_many(fair_rates *f)
{
    if (f->revised_copies * MANY_ARE_ONE_IN < f->copies)
        return;
    for (int flow = 0; flow < f->flows.count; flow++)
        if (is_kept(f, flow) && f->flows.at[flow].links.count > 0)
            revise(f, flow);
}

static inline void close_links(fair_link *links, const link_use *use, const link_use *end, link_load load, double level)
{
    for (; use < end; use++) {
        fair_link *link = &links[use->link];
        link->open--;
        link->spare -= load.rate;
        link->demand -= load.weight;
        link->top = GREATER(link->top, level);
    }
}

static void set_rate(fair_rates *f, int number, double rate, int held_by)
{
    fair_flow *flow = &f->flows.at[number];
    const link_use *path = flow->links.at, *back = path + flow->path_links;
    double level = rate / flow->weight;
    f->states.at[number] = RATE_FOUND;
    f->open_flows--;
    flow->rate = rate;
    flow->held_by = held_by;
    close_links(f->links.at, path, back, load_of(flow, 1), level);
    close_links(f->links.at, back, path + flow->links.count, load_of(flow, f->net->reverse_load), level);
}

static double level_when_full(const fair_link *link) { return GREATER(0, link->spare) / link->demand; }

/* False if there are none. They leave more to the others, so the link is then not yet full. */
static bool cap_flows_below(fair_rates *f, const fair_link *link, double level)
{
    bool any = false;
    if (level * (1 + ROUNDING) < f->lowest_cap)
        return false;
    for (const link_user *user = link->flows.at; user < link->flows.at + link->flows.count; user++) {
        fair_flow *flow = &f->flows.at[user->flow];
        if (f->states.at[user->flow] == RATE_OPEN && flow->most_rate < level * flow->weight) {
            set_rate(f, user->flow, flow->most_rate, NO_LINK);
            any = true;
        }
    }
    return any;
}

static void hold_flows(fair_rates *f, int number, double level)
{
    fair_link *link = &f->links.at[number];
    link->filled = true;
    f->held.count = 0;
    for (const link_user *user = link->flows.at; user < link->flows.at + link->flows.count; user++)
        if (f->states.at[user->flow] == RATE_OPEN) {
            f->states.at[user->flow] = RATE_FOUND; /* it may use the link twice */
            APPEND(f->held) = user->flow;
        }
    for (int i = 0; i < f->held.count; i++) {
        int flow = flow_at(f, &f->held, i);
        set_rate(f, flow, level * f->flows.at[flow].weight, number);
    }
}

static void raise_level(fair_rates *f)
{
    open_revised_flows(f);
    f->filling.count = 0;
    for (int i = 0; i < f->touched.count; i++) {
        fair_link *link = &f->links.at[f->touched.at[i]];
        link->top = 0;
        link->filled = false;
        link->revised = link->open;
        if (link->most > link->spare * (1 + ROUNDING))
            heap_push(&f->filling, level_when_full(link), f->touched.at[i]);
    }
    while (f->filling.count > 0 && f->open_flows > 0) {
        heap_entry next = heap_pop(&f->filling);
        const fair_link *link = &f->links.at[next.item];
        if (link->open == 0)
            continue;
        double level = level_when_full(link);
        if (level <= next.key * (1 + ROUNDING) && !cap_flows_below(f, link, level))
            hold_flows(f, next.item, level);
        else if (link->open > 0)
            heap_push(&f->filling, level_when_full(link), next.item);
    }
    for (int i = 0; f->open_flows > 0; i++)
        if (f->states.at[f->revised.at[i]] == RATE_OPEN)
            set_rate(f, f->revised.at[i], f->flows.at[f->revised.at[i]].most_rate, NO_LINK);
}

/* A link may hold a flow only if it is full, and no flow on it is at a higher level. */
static void list_unfair_flows(const fair_rates *f, int number, number_list *unfair)
{
    const fair_link *link = &f->links.at[number];
    if (link->revised == link->flows.count)
        return;
    bool lets_go = link->holds > 0 &&
                   (link->spare > ROUNDING * fair_bandwidth(f, number) || link->top > link->level * (1 + ROUNDING));
    double highest = link->top * (1 + ROUNDING);
    for (int i = 0; i < link->flows.count && (lets_go || link->filled); i++) {
        int user = link->flows.at[i].flow;
        const fair_flow *flow = &f->flows.at[user];
        if (is_kept(f, user) &&
            ((lets_go && f->states.at[user] == number) || (link->filled && flow->rate > highest * flow->weight)))
            APPEND(*unfair) = user;
    }
}

/* False if the solution is fair as it is. */
static bool take_in_unfair_flows(fair_rates *f)
{
    number_list *unfair = &f->added; /* free by now */
    unfair->count = 0;
    for (int i = 0; i < f->touched.count; i++)
        list_unfair_flows(f, f->touched.at[i], unfair);
    if (unfair->count == 0)
        return false;
    for (int i = 0; i < f->touched.count; i++)
        f->links.at[f->touched.at[i]].demand = f->links.at[f->touched.at[i]].most = 0;
    for (int i = 0; i < unfair->count; i++)
        if (is_kept(f, unfair->at[i]))
            revise(f, unfair->at[i]);
    return true;
}

static void revise_all_in_reach(fair_rates *f)
{
    open_revised_flows(f);
    for (int i = 0; i < f->touched.count; i++) {
        revise_held_flows(f, f->touched.at[i]);
        open_revised_flows(f);
    }
}

static void keep_solution(fair_rates *f)
{
    for (int i = 0; i < f->revised.count; i++) {
        const fair_flow *flow = &f->flows.at[f->revised.at[i]];
        f->states.at[f->revised.at[i]] = flow->held_by;
        if (flow->held_by != NO_LINK)
            f->links.at[flow->held_by].holds++;
    }
    for (int i = 0; i < f->touched.count; i++) {
        fair_link *link = &f->links.at[f->touched.at[i]];
        link->touched = false;
        link->level = link->filled ? link->top : link->level;
    }
    f->touched.count = 0;
}

void fair_rates_solve(fair_rates *f)
{
    f->revised.count = f->revised_copies = 0;
    f->lowest_cap = INFINITY;
    for (int i = 0; i < f->added.count; i++)
        if (is_kept(f, f->added.at[i]))
            revise(f, f->added.at[i]);
    for (int i = 0; i < f->changed.count; i++) {
        f->links.at[f->changed.at[i]].changed = false;
        revise_held_flows(f, f->changed.at[i]);
    }
    f->changed.count = 0;
    revise_all_if_many(f);
    raise_level(f);
    for (int solutions = 1; take_in_unfair_flows(f); solutions++) {
        if (solutions >= LOCAL_SOLUTIONS)
            revise_all_in_reach(f);
        revise_all_if_many(f);
        raise_level(f);
    }
    keep_solution(f);
}
