#include "estimate/fair_rates.h"

#include <math.h>

enum { NO_LINK = -1 };

/* A change that has spread so often will likely go far, so all that it can reach is then solved at once. */
enum { LOCAL_SOLUTIONS = 2, MANY_ARE_ONE_IN = 3 };

static const double ROUNDING = 1e-9; /* levels and loads that differ by this share are the same */

static double bandwidth_of(const fair_rates *f, int link) { return f->net->link_bandwidth->at[link]; }

static void mark_changed(fair_rates *f, int link)
{
    if (!f->links.at[link].changed)
        APPEND(f->changed) = link;
    f->links.at[link].changed = true;
}

/* What its `i`th link carries of a flow's rate. */
static double share_of(const fair_rates *f, const fair_flow *flow, int i)
{
    return i < flow->path_links ? 1 : f->net->reverse_load;
}

static void use_links(fair_rates *f, int number, const network_path *path)
{
    fair_flow *flow = &f->flows.at[number];
    for (int i = 0; i < path->count; i++) {
        fair_link *link = &f->links.at[path->links[i]];
        link_use use = {path->links[i], link->flows.count};
        link_user user = {number, flow->links.count};
        APPEND(flow->links) = use;
        APPEND(link->flows) = user;
        if (link->holds > 0)
            mark_changed(f, use.link);
    }
}

int fair_rates_add(fair_rates *f, const network_path *path, const network_path *back, double weight)
{
    for (int link = f->links.count; link < f->net->link_bandwidth->count; link++)
        APPEND(f->links) = (fair_link){.spare = bandwidth_of(f, link)};
    if (f->unused.count == 0) {
        APPEND(f->unused) = f->flows.count;
        APPEND(f->flows) = (fair_flow){0};
    }
    int number = f->unused.at[--f->unused.count];
    fair_flow *added = &f->flows.at[number];
    *added = (fair_flow){added->links, path->count, NO_LINK, weight, path->bandwidth};
    use_links(f, number, path);
    if (f->net->reverse_load > 0)
        use_links(f, number, back);
    f->uses += added->links.count;
    APPEND(f->added) = number;
    return number;
}

void fair_rates_remove(fair_rates *f, int flow)
{
    fair_flow *gone = &f->flows.at[flow];
    if (gone->held_by != NO_LINK)
        f->links.at[gone->held_by].holds--;
    for (int i = 0; i < gone->links.count; i++) {
        link_use use = gone->links.at[i];
        fair_link *link = &f->links.at[use.link];
        link_user moved = link->flows.at[use.place] = link->flows.at[--link->flows.count];
        f->flows.at[moved.flow].links.at[moved.place].place = use.place;
        link->spare =
            link->flows.count > 0 ? link->spare + share_of(f, gone, i) * gone->rate : bandwidth_of(f, use.link);
        if (link->holds > 0)
            mark_changed(f, use.link);
    }
    f->uses -= gone->links.count;
    gone->links.count = 0;
    APPEND(f->unused) = flow;
}

double fair_rates_guess(const fair_rates *f, int flow)
{
    const fair_flow *own = &f->flows.at[flow];
    double rate = own->most_rate;
    for (int i = 0; i < own->links.count; i++) {
        int link = own->links.at[i].link;
        double even = bandwidth_of(f, link) / (share_of(f, own, i) * f->links.at[link].flows.count);
        rate = LESSER(rate, even);
    }
    return rate;
}

/* A flow's figures, as one of its links sees them. */
typedef struct {
    double rate, weight, most_rate;
} link_load;

static link_load load_of(const fair_flow *flow, double share)
{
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
static void open_flow(fair_rates *f, fair_flow *flow)
{
    const link_use *path = flow->links.at, *back = path + flow->path_links;
    flow->state = RATE_OPEN;
    f->open_flows++;
    f->work += flow->links.count;
    open_links(f, path, back, load_of(flow, 1));
    open_links(f, back, path + flow->links.count, load_of(flow, f->net->reverse_load));
}

static void revise(fair_rates *f, int number)
{
    fair_flow *flow = &f->flows.at[number];
    if (flow->held_by != NO_LINK)
        f->links.at[flow->held_by].holds--;
    APPEND(f->revised) = number;
    open_flow(f, flow);
}

static void revise_held_flows(fair_rates *f, int link)
{
    const fair_link *holder = &f->links.at[link];
    for (const link_user *user = holder->flows.at; holder->holds > 0; user++)
        if (f->flows.at[user->flow].state == RATE_KEPT && f->flows.at[user->flow].held_by == link)
            revise(f, user->flow);
}

/* One solution for all flows costs less than several for many of them. */
static void revise_all_if_many(fair_rates *f)
{
    if (f->revised.count * MANY_ARE_ONE_IN < f->flows.count - f->unused.count)
        return;
    for (int number = 0; number < f->flows.count; number++)
        if (f->flows.at[number].state == RATE_KEPT && f->flows.at[number].links.count > 0)
            revise(f, number);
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

static void set_rate(fair_rates *f, fair_flow *flow, double rate, int held_by)
{
    const link_use *path = flow->links.at, *back = path + flow->path_links;
    double level = rate / flow->weight;
    flow->state = RATE_FOUND;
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
    for (const link_user *user = link->flows.at; user < link->flows.at + link->flows.count; user++) {
        fair_flow *flow = &f->flows.at[user->flow];
        if (flow->state == RATE_OPEN && flow->most_rate < level * flow->weight) {
            set_rate(f, flow, flow->most_rate, NO_LINK);
            any = true;
        }
    }
    return any;
}

static void hold_flows(fair_rates *f, int number, double level)
{
    fair_link *link = &f->links.at[number];
    link->filled = true;
    for (const link_user *user = link->flows.at; link->open > 0; user++) {
        fair_flow *flow = &f->flows.at[user->flow];
        if (flow->state == RATE_OPEN)
            set_rate(f, flow, level * flow->weight, number);
    }
}

static void raise_level(fair_rates *f)
{
    f->filling.count = 0;
    for (int i = 0; i < f->touched.count; i++) {
        fair_link *link = &f->links.at[f->touched.at[i]];
        link->top = 0;
        link->filled = false;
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
    for (int i = 0; i < f->revised.count; i++) {
        fair_flow *flow = &f->flows.at[f->revised.at[i]];
        if (flow->state == RATE_OPEN)
            set_rate(f, flow, flow->most_rate, NO_LINK);
    }
}

/* A link may hold a flow only if it is full, and no flow on it is at a higher level. */
static void list_unfair_flows(const fair_rates *f, int number, number_list *unfair)
{
    const fair_link *link = &f->links.at[number];
    bool lets_go = link->holds > 0 &&
                   (link->spare > ROUNDING * bandwidth_of(f, number) || link->top > link->level * (1 + ROUNDING));
    double highest = link->filled ? link->top * (1 + ROUNDING) : INFINITY;
    for (int i = 0; i < link->flows.count && (lets_go || link->filled); i++) {
        const fair_flow *flow = &f->flows.at[link->flows.at[i].flow];
        if (flow->state == RATE_KEPT && ((lets_go && flow->held_by == number) || flow->rate > highest * flow->weight))
            APPEND(*unfair) = link->flows.at[i].flow;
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
    for (int i = 0; i < f->revised.count; i++)
        open_flow(f, &f->flows.at[f->revised.at[i]]);
    for (int i = 0; i < unfair->count; i++)
        if (f->flows.at[unfair->at[i]].state == RATE_KEPT)
            revise(f, unfair->at[i]);
    return true;
}

static void keep_solution(fair_rates *f)
{
    for (int i = 0; i < f->revised.count; i++) {
        fair_flow *flow = &f->flows.at[f->revised.at[i]];
        flow->state = RATE_KEPT;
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
    f->revised.count = 0;
    for (int i = 0; i < f->added.count; i++)
        revise(f, f->added.at[i]);
    for (int i = 0; i < f->changed.count; i++) {
        f->links.at[f->changed.at[i]].changed = false;
        revise_held_flows(f, f->changed.at[i]);
    }
    f->changed.count = 0;
    revise_all_if_many(f);
    raise_level(f);
    for (int solutions = 1; take_in_unfair_flows(f); solutions++) {
        for (int i = 0; solutions >= LOCAL_SOLUTIONS && i < f->touched.count; i++)
            revise_held_flows(f, f->touched.at[i]);
        revise_all_if_many(f);
        raise_level(f);
    }
    keep_solution(f);
}

void fair_rates_free(fair_rates *f)
{
    for (int i = 0; i < f->flows.count; i++)
        free(f->flows.at[i].links.at);
    for (int i = 0; i < f->links.count; i++)
        free(f->links.at[i].flows.at);
    void *lists[] = {f->flows.at,   f->links.at,   f->unused.at,  f->added.at,
                     f->changed.at, f->revised.at, f->touched.at, f->filling.at};
    for (int i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
}
