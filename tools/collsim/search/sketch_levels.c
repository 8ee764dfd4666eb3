#include "search/sketch_levels.h"

#include "schedule/choice.h"
#include "topology/grouping.h"

#include <math.h>

enum { MOST_SAMPLED_SHIFTS = 7 };

typedef struct {
    fabric *net;
    const lineup *row;
    VECTOR(double) load; /* by link */
    double messages, latency, s_a_byte;
    locality where;
} sample;

static void add_message(sample *all, int from, int to)
{
    const network_path *path = fabric_rank_path(all->net, all->row->rank[from], all->row->rank[to]);
    while (all->load.count < all->net->link_bandwidth.count)
        APPEND(all->load) = 0;
    for (int i = 0; i < path->count && all->load.at; i++)
        all->load.at[path->links[i]]++;
    all->messages++;
    all->latency += path->latency;
    all->s_a_byte += 1 / path->bandwidth;
    all->where = path->where == BETWEEN_HOSTS ? BETWEEN_HOSTS : all->where;
}

/* Each rank sends to the one in its own seat of the member `shift` places on. */
static void add_shift(sample *all, const int *start, int members, int shift)
{
    for (int member = 0; member < members; member++) {
        int other = (member + shift) % members, seats = start[other + 1] - start[other];
        for (int from = start[member]; from < start[member + 1]; from++)
            add_message(all, from, start[other] + (from - start[member]) % seats);
    }
}

static way_figures measure(fabric *net, const lineup *row, const grouping *members, const grouping *groups, int shifts)
{
    sample all = {net, row, .where = WITHIN_HOST};
    int taken = 1;
    for (int group = 0; group < groups->count; group++) {
        int first = groups->member[group], others = groups->member[group + 1] - first - 1, own = LESSER(shifts, others);
        for (int i = 0; i < own; i++)
            add_shift(&all, members->start + first, others + 1, 1 + i * others / own);
        taken = GREATER(taken, own);
    }
    way_figures way = {all.latency / all.messages, all.messages / all.s_a_byte, 0, all.where};
    for (int link = 0; link < all.load.count; link++)
        way.crowded_s_a_byte = fmax(way.crowded_s_a_byte, all.load.at[link] / taken / net->link_bandwidth.at[link]);
    free(all.load.at);
    return way;
}

level_figures *levels_measure(fabric *net, bool rank_order)
{
    level_figures *levels = NEW_ARRAY(level_figures, MAX_LIST_LENGTH);
    lineup row = lineup_new(net->layout, 0, rank_order);
    grouping members = grouping_first(&row);
    for (int level = 0; members.count > 1 && level < MAX_LIST_LENGTH; level++) {
        grouping groups = grouping_merge(&row, &members, WHOLE_LEVEL);
        levels[level].any = measure(net, &row, &members, &groups, MOST_SAMPLED_SHIFTS);
        levels[level].next = measure(net, &row, &members, &groups, 1);
        grouping_free(&members);
        members = groups;
    }
    grouping_free(&members);
    lineup_free(&row);
    return levels;
}
