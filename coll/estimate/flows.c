#include "estimate/flows.h"

#include <math.h>
#include <string.h>

enum { TICKS_IN_A_FLOW = 8, REFINEMENTS = 2, MOST_TICKS_AS_TIME_DOUBLES = 400 };
static const double GROWTH_WORTH_A_PASS = 1.05;

static void spread(const flows *f, const flow *each, double *by_link, double amount)
{
    for (int i = 0; i < each->path->count; i++)
        by_link[each->path->links[i]] += amount;
    for (int i = 0; i < each->back->count; i++)
        by_link[each->back->links[i]] += amount * f->net->reverse_load;
}

/* Of the flow's links, the greatest `by_link` for each unit of bandwidth. */
static double tightest(const flows *f, const flow *each, const double *by_link)
{
    const double *bandwidth = f->net->link_bandwidth->at;
    const network_path *paths[] = {each->path, each->back};
    double most = 0, its_bandwidth = 1; /* a fraction, to save a division for each link */
    for (int p = 0; p < COUNT_OF(paths); p++)
        for (int i = 0; i < paths[p]->count; i++) {
            int link = paths[p]->links[i];
            if (by_link[link] * its_bandwidth > most * bandwidth[link]) {
                most = by_link[link];
                its_bandwidth = bandwidth[link];
            }
        }
    return most / its_bandwidth;
}

static double fair_rate(const flows *f, const flow *each)
{
    return fmin(each->path->bandwidth, each->path->weight / tightest(f, each, f->demand.at));
}

/* A flow that ends before the next tick is reported now, and keeps its links until that tick. */
static void report_if_ending(flows *f, flow *each, double now)
{
    double end = now + each->left / each->rate;
    if (end <= f->next_tick) {
        f->arrives(f->user, each->message, end);
        each->message = REPORTED;
    }
}

bool flows_add(flows *f, int message, const network_path *path, const network_path *back, double volume, double now)
{
    static const network_path nowhere;
    while (f->demand.count < f->net->link_bandwidth->count) {
        APPEND(f->demand) = 0;
        APPEND(f->load) = 0;
    }
    flow *added = &APPEND(f->active);
    *added = (flow){message, path, f->net->reverse_load > 0 ? back : &nowhere, volume, volume, 0, now};
    spread(f, added, f->demand.at, path->weight);
    added->rate = fair_rate(f, added);
    /* Flows that start together must see each other before their rates count, unless a tick comes soon anyway. */
    double soon = now + fmax(volume / added->rate / TICKS_IN_A_FLOW, fabs(now) / MOST_TICKS_AS_TIME_DOUBLES);
    if (f->next_tick == NO_TICK || f->next_tick > soon) {
        f->next_tick = f->next_tick == NO_TICK ? now : soon;
        return true;
    }
    return false;
}

static void advance(flows *f, double now)
{
    int kept = 0;
    for (int i = 0; i < f->active.count; i++) {
        flow each = f->active.at[i];
        double end = each.since + each.left / each.rate;
        if (each.message != REPORTED && end <= now)
            f->arrives(f->user, each.message, end);
        if (each.message == REPORTED || end <= now) {
            spread(f, &each, f->demand.at, -each.path->weight);
            continue;
        }
        each.left -= each.rate * (now - each.since);
        each.since = now;
        f->active.at[kept++] = each;
    }
    f->active.count = kept;
}

static void share_links(flows *f)
{
    for (int i = 0; i < f->active.count; i++)
        f->active.at[i].rate = fair_rate(f, &f->active.at[i]);
    /* Hands out what flows that are held back elsewhere leave unused. */
    bool grown = true;
    for (int pass = 0; pass < REFINEMENTS && grown; pass++) {
        memset(f->load.at, 0, f->load.count * sizeof(double));
        for (int i = 0; i < f->active.count; i++)
            spread(f, &f->active.at[i], f->load.at, f->active.at[i].rate);
        grown = false;
        for (int i = 0; i < f->active.count; i++) {
            flow *each = &f->active.at[i];
            double rate = fmin(each->path->bandwidth, each->rate / tightest(f, each, f->load.at));
            grown |= rate > GROWTH_WORTH_A_PASS * each->rate;
            each->rate = rate;
        }
    }
}

bool flows_tick(flows *f, double now)
{
    advance(f, now);
    f->next_tick = NO_TICK;
    if (f->active.count == 0)
        return false;
    f->work += f->active.count;
    share_links(f);
    double pace = 0;
    for (int i = 0; i < f->active.count; i++)
        pace += f->active.at[i].rate / f->active.at[i].volume;
    f->next_tick = now + fmax(f->active.count / pace / TICKS_IN_A_FLOW, fabs(now) / MOST_TICKS_AS_TIME_DOUBLES);
    for (int i = 0; i < f->active.count; i++)
        report_if_ending(f, &f->active.at[i], now);
    return true;
}

void flows_free(flows *f)
{
    free(f->active.at);
    free(f->demand.at);
    free(f->load.at);
}
