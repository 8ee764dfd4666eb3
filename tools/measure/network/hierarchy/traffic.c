#include "measure/network/hierarchy/traffic.h"

#include <math.h>
#include <string.h>

static const double ROUNDING = 0.05;      /* capacities that differ by this share are meant to be equal */
static const double LONG_ENOUGH = 0.7;    /* of the planned duration. A shorter flow may ride on a burst. */
static const double SMALLEST_FLOW = 1e-4; /* of its transfer */
static const double MINOR_SHARE = 0.2;    /* of the largest */
static const double MOST_OF_IT = 0.7;
enum { MOST_LENGTHENINGS = 6, MOST_GROWTH = 16 };

typedef struct {
    int host;
    double share;
} sender;

typedef struct {
    sender *at;
    int count;
} senders;

double side_capacity(const network_tree *tree, side part)
{
    double sum = 0;
    for (int i = 0; i < part.count; i++)
        sum += tree_capacity(tree, part.node, part.links[i]);
    return part.count ? sum : INFINITY;
}

side side_beyond(const network_tree *tree, int node, int link, int *links)
{
    int far = tree_far_end(tree, node, link), all = tree_links(tree, far, links), count = 0;
    for (int i = 0; i < all; i++)
        if (links[i] != link)
            links[count++] = links[i];
    return (side){far, links, count};
}

/* Takes links at random until they can carry `load`, and shares the traffic among them by their capacity. */
static void spread(search *s, side part, double load, double share, senders *chosen)
{
    const network_tree *tree = &s->tree;
    if (part.count == 0) {
        chosen->at[chosen->count++] = (sender){part.node, share};
        return;
    }
    AUTO_FREE int *order = allocate_zeroed(part.count, sizeof *order),
                  *next = allocate_zeroed(tree->hosts, sizeof *next);
    memcpy(order, part.links, part.count * sizeof *order);
    shuffle(&s->random_state, order, part.count);
    int taken = 0;
    double sum = 0;
    do
        sum += tree_capacity(tree, part.node, order[taken++]);
    while (taken < part.count && sum < (1 - ROUNDING) * load);

    double used = fmin(1, load / sum);
    for (int i = 0; i < taken; i++) {
        double capacity = tree_capacity(tree, part.node, order[i]);
        side far = side_beyond(tree, part.node, order[i], next);
        /* An uplink may be several cables, which only all the hosts of the group together fill evenly. */
        bool leads_down = order[i] != part.node;
        double far_load = used * (leads_down ? side_capacity(tree, far) : 2 * capacity);
        spread(s, far, far_load, share * capacity / sum, chosen);
    }
}

/* Lays both lists of shares side by side. Each overlap is a flow. */
static int add_flows(senders from, senders to, double bytes, direction way, flow *flows)
{
    int count = 0;
    for (int a = 0, b = 0; a < from.count && b < to.count;) {
        double share = fmin(from.at[a].share, to.at[b].share);
        if (share > SMALLEST_FLOW) {
            flows[count++] = (flow){from.at[a].host, to.at[b].host, share * bytes};
            if (way == BOTH_WAYS)
                flows[count++] = (flow){to.at[b].host, from.at[a].host, share * bytes};
        }
        from.at[a].share -= share;
        to.at[b].share -= share;
        a += from.at[a].share <= 0;
        b += to.at[b].share <= 0;
    }
    return count;
}

static int by_ends(const void *a, const void *b)
{
    const flow *first = a, *second = b;
    return first->from != second->from ? first->from - second->from : first->to - second->to;
}

/* Flows between the same two hosts travel as one. */
static void run_joined(search *s, flow *flows, int count)
{
    AUTO_FREE flow *joined = memcpy(allocate_zeroed(count, sizeof *flows), flows, count * sizeof *flows);
    qsort(joined, count, sizeof *joined, by_ends);
    int distinct = 0;
    for (int i = 0; i < count; i++)
        if (distinct && by_ends(&joined[distinct - 1], &joined[i]) == 0)
            joined[distinct - 1].bytes += joined[i].bytes;
        else
            joined[distinct++] = joined[i];
    s->network->run_flows(s->network, joined, distinct, s->duration);
    for (int i = 0; i < count; i++)
        flows[i].seconds = ((const flow *)bsearch(&flows[i], joined, distinct, sizeof *joined, by_ends))->seconds;
}

static int by_arrival(const void *a, const void *b)
{
    return COMPARE(((const flow *)a)->seconds, ((const flow *)b)->seconds);
}

/* What had arrived by some time, over that time, at its highest. It holds however unfairly the flows shared their
 * links, and one straggler among many hardly lowers it. */
static double proven_rate(flow *flows, int count)
{
    qsort(flows, count, sizeof *flows, by_arrival);
    double all = 0, arrived = 0, rate = 0;
    for (int i = 0; i < count; i++)
        all += flows[i].bytes;
    for (int i = 0; i < count; i++) {
        arrived += flows[i].bytes;
        if (arrived >= MOST_OF_IT * all) /* the first few may have ridden on a burst */
            rate = fmax(rate, arrived / flows[i].seconds);
    }
    return rate;
}

void run_transfers(search *s, transfer *transfers, int count, direction way)
{
    int hosts = s->tree.hosts, room = 4 * hosts;
    AUTO_FREE sender *lists = allocate_zeroed(2 * hosts, sizeof *lists);
    AUTO_FREE int *first = allocate_zeroed(count + 1, sizeof *first);
    AUTO_FREE flow *flows = allocate_zeroed(room, sizeof *flows);
    for (int i = 0; i < count; i++) {
        senders from = {lists}, to = {lists + hosts};
        spread(s, transfers[i].from, transfers[i].fills_from ? INFINITY : transfers[i].load, 1, &from);
        spread(s, transfers[i].to, transfers[i].load, 1, &to);
        if (first[i] + 2 * hosts > room)
            flows = grow_array(flows, &room, sizeof *flows);
        first[i + 1] = first[i] + add_flows(from, to, transfers[i].bytes, way, flows + first[i]);
    }
    run_joined(s, flows, first[count]);
    for (int i = 0; i < count; i++)
        transfers[i].rate = proven_rate(flows + first[i], first[i + 1] - first[i]) / (way == BOTH_WAYS ? 2 : 1);
}

double rate_alone(search *s, transfer alone, direction way, double guess, double duration)
{
    double rate = guess;
    for (int i = 0; i < MOST_LENGTHENINGS; i++) {
        alone.bytes = guess * duration;
        run_transfers(s, &alone, 1, way);
        rate = alone.rate;
        if (alone.bytes / rate >= LONG_ENOUGH * duration)
            break;
        guess = fmin(rate, MOST_GROWTH * guess);
    }
    return rate;
}

double rate_of_link(search *s, int link, direction way, double overload, double duration)
{
    const network_tree *tree = &s->tree;
    const tree_node *lower = &tree->at[link];
    AUTO_FREE int *below = allocate_zeroed(tree->hosts, sizeof *below),
                  *above = allocate_zeroed(tree->hosts, sizeof *above);
    double known = fmin(lower->uplink.rate, fmin(lower->inside, lower->outside));
    transfer through = {side_beyond(tree, lower->parent, link, below), side_beyond(tree, link, link, above),
                        .load = overload * known, .fills_from = true};
    return rate_alone(s, through, way, known, duration);
}

int pick_hosts(search *s, side part, int *hosts)
{
    AUTO_FREE sender *list = allocate_zeroed(s->tree.hosts, sizeof *list);
    senders chosen = {list};
    spread(s, part, INFINITY, 1, &chosen);
    double largest = 0;
    for (int i = 0; i < chosen.count; i++)
        largest = fmax(largest, list[i].share);
    int count = 0;
    for (int i = 0; i < chosen.count; i++)
        if (list[i].share >= MINOR_SHARE * largest)
            hosts[count++] = list[i].host;
    return count;
}
