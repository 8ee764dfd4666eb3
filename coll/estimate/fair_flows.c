/* Which flows use which links. fair_rates.c solves for their rates. */
#include "estimate/fair_rates.h"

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
        link->copies++;
        if (link->holds > 0)
            mark_changed(f, use.link);
    }
}

int fair_rates_add(fair_rates *f, const network_path *path, double weight)
{
    for (int link = f->links.count; link < f->net->link_bandwidth->count; link++)
        APPEND(f->links) = (fair_link){.spare = fair_bandwidth(f, link)};
    if (f->unused.count == 0) {
        APPEND(f->unused) = f->flows.count;
        APPEND(f->flows) = (fair_flow){0};
        APPEND(f->states) = NO_FLOW;
    }
    int number = f->unused.at[--f->unused.count];
    fair_flow *added = &f->flows.at[number];
    *added = (fair_flow){added->links, path->count, NO_LINK, weight, path->bandwidth, .copies = 1};
    f->states.at[number] = NO_LINK;
    use_links(f, number, path);
    if (f->net->reverse_load > 0)
        use_links(f, number, path->back);
    f->copies++;
    f->uses += added->links.count;
    APPEND(f->added) = number;
    return number;
}

/* A new copy has the flow's rate until the next solution. */
static void change_copies(fair_rates *f, fair_flow *flow, int change)
{
    for (int i = 0; i < flow->links.count; i++) {
        int number = flow->links.at[i].link;
        fair_link *link = &f->links.at[number];
        link->copies += change;
        link->spare =
            link->copies > 0 ? link->spare - change * share_of(f, flow, i) * flow->rate : fair_bandwidth(f, number);
        if (link->holds > 0)
            mark_changed(f, number);
    }
    flow->copies += change;
    f->copies += change;
    f->uses += (int64_t)change * flow->links.count;
}

void fair_rates_add_copy(fair_rates *f, int flow)
{
    change_copies(f, &f->flows.at[flow], 1);
    APPEND(f->added) = flow;
}

static void leave_links(fair_rates *f, fair_flow *gone)
{
    for (int i = 0; i < gone->links.count; i++) {
        link_use use = gone->links.at[i];
        fair_link *link = &f->links.at[use.link];
        link_user moved = link->flows.at[use.place] = link->flows.at[--link->flows.count];
        f->flows.at[moved.flow].links.at[moved.place].place = use.place;
    }
    gone->links.count = 0;
}

void fair_rates_remove(fair_rates *f, int flow)
{
    fair_flow *own = &f->flows.at[flow];
    if (own->copies == 1 && own->held_by != NO_LINK)
        f->links.at[own->held_by].holds--;
    change_copies(f, own, -1);
    if (own->copies > 0)
        return;
    leave_links(f, own);
    f->states.at[flow] = NO_FLOW;
    APPEND(f->unused) = flow;
}

double fair_rates_guess(const fair_rates *f, int flow)
{
    const fair_flow *own = &f->flows.at[flow];
    double rate = own->most_rate;
    for (int i = 0; i < own->links.count; i++) {
        int link = own->links.at[i].link;
        double even = fair_bandwidth(f, link) / (share_of(f, own, i) * f->links.at[link].copies);
        rate = LESSER(rate, even);
    }
    return rate;
}

void fair_rates_free(fair_rates *f)
{
    for (int i = 0; i < f->flows.count; i++)
        free(f->flows.at[i].links.at);
    for (int i = 0; i < f->links.count; i++)
        free(f->links.at[i].flows.at);
    void *lists[] = {f->states.at,  f->flows.at,   f->links.at, f->unused.at,  f->added.at,
                     f->changed.at, f->revised.at, f->held.at,  f->touched.at, f->filling.at};
    for (int i = 0; i < COUNT_OF(lists); i++)
        free(lists[i]);
}
