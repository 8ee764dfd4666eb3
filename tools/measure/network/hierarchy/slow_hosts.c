#include "measure/network/hierarchy/slow_hosts.h"

#include "measure/network/hierarchy/traffic.h"

#include <math.h>

static const double SLOW = 0.75;          /* of the rate of most hosts */
static const double CROWDING = 4;         /* a flow of the crowd gets the slow host's rate over this */
static const double CROWD_DURATIONS = 2;  /* so that it outlasts a flow that is on time */
static const double CLEARLY_LATER = 1.25; /* on one side than on the other */
enum { MOST_CROWD = 1024 };

typedef struct {
    int count, *hosts;
} host_list;

/* The host that is asked about, and those on each side of an uplink. */
typedef struct {
    int host, link;
    host_list near, far;
} question;

/* How many times too long the host takes to send to a partner, while the uplink is crowded in one direction. */
static double lateness(search *s, const question *q, int partner, host_list from, host_list to)
{
    const network_tree *tree = &s->tree;
    double rate = fmin(tree->at[q->host].uplink.rate, tree->at[partner].uplink.rate);
    double capacity = tree->at[q->link].uplink.rate;
    int count = (int)fmin(fmin(MOST_CROWD, (double)from.count * to.count), ceil(CROWDING * fmax(1, capacity / rate)));
    AUTO_FREE flow *flows = allocate(count + 1, sizeof *flows);
    /* Every host takes its turn, and no pair comes twice. */
    int common = from.count;
    while (common % to.count)
        common += from.count;
    for (int i = 0; i < count; i++)
        flows[i] = (flow){from.hosts[i % from.count], to.hosts[(i + i / common) % to.count],
                          CROWD_DURATIONS * s->duration * capacity / count};
    flows[count] = (flow){q->host, partner, rate * s->duration};
    s->network->run_flows(s->network, flows, count + 1, s->duration);
    return flows[count].seconds / s->duration;
}

static int fastest_of(const network_tree *tree, host_list list)
{
    int fastest = list.hosts[0];
    for (int i = 1; i < list.count; i++)
        if (tree->at[list.hosts[i]].uplink.rate > tree->at[fastest].uplink.rate)
            fastest = list.hosts[i];
    return fastest;
}

static bool belongs_beyond(search *s, const question *q)
{
    int near_partner = fastest_of(&s->tree, q->near), far_partner = fastest_of(&s->tree, q->far);
    double with_near = INFINITY, with_far = INFINITY;
    for (int attempt = 0; attempt < (s->is_noisy ? 3 : 1); attempt++) {
        with_near = fmin(with_near, lateness(s, q, near_partner, q->far, q->near));
        if (with_near < CLEARLY_LATER)
            return false;
        with_far = fmin(with_far, lateness(s, q, far_partner, q->near, q->far));
    }
    return with_near > CLEARLY_LATER * with_far;
}

static bool moves_across(search *s, int host, int link)
{
    network_tree *tree = &s->tree;
    int node = tree->at[host].parent, count = 0;
    AUTO_FREE int *links = allocate(tree->hosts, sizeof *links);
    AUTO_FREE int *near = allocate(tree->hosts, sizeof *near), *far = allocate(tree->hosts, sizeof *far);
    question q = {host, link, {0, near}, {pick_hosts(s, side_beyond(tree, node, link, links), far), far}};
    for (int i = 0, all = tree_links(tree, node, links); i < all; i++)
        if (links[i] != host && links[i] != link)
            links[count++] = links[i];
    q.near.count = pick_hosts(s, (side){node, links, count}, near);
    if (!belongs_beyond(s, &q))
        return false;
    tree_move_host(tree, host, tree_far_end(tree, node, link));
    if (count == 1) /* the switch that it left only joins two links */
        tree_merge(tree, link);
    return true;
}

/* Gives the link that it moved across, or NO_NODE. */
static int move_once(search *s, int host, int came_by)
{
    const network_tree *tree = &s->tree;
    AUTO_FREE int *links = allocate(tree->hosts, sizeof *links);
    int count = tree_links(tree, tree->at[host].parent, links);
    for (int i = 0; i < count && !out_of_time(s); i++) {
        bool is_uplink = links[i] >= tree->hosts && !tree->at[links[i]].uplink.shown_by_latency;
        if (is_uplink && links[i] != came_by && moves_across(s, host, links[i]))
            return links[i];
    }
    return NO_NODE;
}

void place_slow_hosts(search *s)
{
    const network_tree *tree = &s->tree;
    AUTO_FREE double *rates = allocate(tree->hosts, sizeof *rates);
    for (int host = 0; host < tree->hosts; host++)
        rates[host] = tree->at[host].uplink.rate;
    double fast = quantile(rates, tree->hosts, 0.75);
    for (int host = 0; host < tree->hosts; host++) {
        if (tree->at[host].uplink.rate > SLOW * fast)
            continue;
        int link = move_once(s, host, NO_NODE);
        while (link != NO_NODE && tree_has_uplink(tree, link))
            link = move_once(s, host, link);
    }
}
