#include "model/floor.h"

#include "model/bound.h"

#include <math.h>
#include <string.h>

/* How long news takes from each host to host `target`, by the best relays. On a large machine: its last hop alone. */
static double *times_to(fabric *net, int target)
{
    int hosts = net->hosts.count;
    double *time = NEW_ARRAY(double, hosts), hop = 0, nearest = INFINITY;
    bool *settled = NEW_ARRAY(bool, hosts);
    for (int i = 0; i < hosts; i++)
        time[i] = i == target ? 0 : INFINITY;
    const network_path *priced = NULL;
    for (int next = target; next >= 0 && (next == target || fabric_is_small(net));) {
        int to = next;
        settled[to] = true;
        next = -1;
        for (int from = 0; from < hosts; from++) {
            if (settled[from])
                continue;
            const network_path *way = fabric_host_path(net, net->hosts.at[from], net->hosts.at[to]);
            if (!priced || priced->latency != way->latency || priced->bandwidth != way->bandwidth)
                hop = fabric_quickest_message(net, priced = way);
            nearest = fmin(nearest, time[from] = fmin(time[from], time[to] + hop));
            next = next < 0 || time[from] < time[next] ? from : next;
        }
    }
    for (int i = 0; i < hosts && !fabric_is_small(net); i++)
        time[i] = i == target ? 0 : nearest;
    free(settled);
    return time;
}

typedef VECTOR(const network_path *) routes;

/* The bandwidth of a set of links that every route uses one of. Any such set caps the traffic; taking each route's
 * most used link finds a tight one. Empties the list. */
static double cut_bandwidth(const fabric *net, routes *crossing)
{
    int *uses = NEW_ARRAY(int, net->link_bandwidth.count);
    bool *in_cut = NEW_ARRAY(bool, net->link_bandwidth.count);
    const double *bandwidth = net->link_bandwidth.at;
    for (int r = 0; r < crossing->count; r++)
        for (int i = 0; i < crossing->at[r]->count; i++)
            uses[crossing->at[r]->links[i]]++;
    double total = 0;
    for (int r = 0; r < crossing->count; r++) {
        int best = -1;
        bool covered = false;
        for (int i = 0; i < crossing->at[r]->count; i++) {
            int link = crossing->at[r]->links[i];
            covered |= in_cut[link];
            if (best < 0 || uses[link] / bandwidth[link] > uses[best] / bandwidth[best])
                best = link;
        }
        if (!covered)
            total += best < 0 ? INFINITY : bandwidth[best];
        if (!covered && best >= 0)
            in_cut[best] = true;
    }
    free(uses);
    free(in_cut);
    crossing->count = 0;
    return total;
}

static bool holds(const layout *where, int node, int host)
{
    int offset = where->nodes[host].first - where->nodes[node].first;
    return offset >= 0 && offset < where->nodes[node].size;
}

static void add_crossing(fabric *net, int node, bool inwards, routes *crossing)
{
    for (int a = 0; a < net->hosts.count; a++)
        for (int b = 0; holds(net->layout, node, net->hosts.at[a]) && b < net->hosts.count; b++)
            if (!holds(net->layout, node, net->hosts.at[b]))
                APPEND(*crossing) =
                    fabric_host_path(net, net->hosts.at[inwards ? b : a], net->hosts.at[inwards ? a : b]);
}

/* Each of k parts of the machine must send the data once and receive it once, and it must move 2(k-1) times in all. */
static double allreduce_cuts(fabric *net, const int *members, int count)
{
    routes crossing = {0}, all = {0};
    double seconds_a_byte = 0, outwards = 0;
    for (int i = 0; i < count; i++) {
        add_crossing(net, members[i], false, &crossing);
        for (int r = 0, out = crossing.count; r < out; r++)
            APPEND(all) = crossing.at[r];
        int out = crossing.count;
        outwards += cut_bandwidth(net, &crossing);
        crossing.count = out;
        add_crossing(net, members[i], true, &crossing);
        seconds_a_byte = fmax(seconds_a_byte, 2 / cut_bandwidth(net, &crossing));
    }
    if (count > 1)
        seconds_a_byte = fmax(seconds_a_byte, 2 * (count - 1) / fmin(outwards, cut_bandwidth(net, &all)));
    free(crossing.at);
    free(all.at);
    return seconds_a_byte;
}

/* Cuts the hosts into the largest groups of at most `level`. */
static int partition(const fabric *net, int level, int *members)
{
    const layout_node *nodes = net->layout->nodes;
    int count = 0;
    for (int i = 0; i < net->hosts.count; i++) {
        int node = net->hosts.at[i];
        while (nodes[nodes[node].parent].level <= level)
            node = nodes[node].parent;
        if (count == 0 || members[count - 1] != node)
            members[count++] = node;
    }
    return count;
}

static int farthest(const fabric *net, const double *time)
{
    int host = 0;
    for (int i = 1; i < net->hosts.count; i++)
        host = time[i] > time[host] ? i : host;
    return host;
}

double floor_of_allreduce(fabric *net, int64_t bytes)
{
    if (bytes == 0 || net->hosts.count < 2 || !net->exact)
        return 0;
    double *to_first = times_to(net, 0), *to_edge = times_to(net, farthest(net, to_first));
    double floor = fmax(to_first[farthest(net, to_first)], to_edge[farthest(net, to_edge)]);
    int *members = NEW_ARRAY(int, net->hosts.count);
    for (int level = 0, before = 0; level < net->layout->nodes[net->layout->top].level; level++) {
        int count = partition(net, level, members);
        if (count != before && (level == 0 || fabric_is_small(net)))
            floor = fmax(floor, bytes * allreduce_cuts(net, members, fabric_is_small(net) ? count : 1) /
                                    fabric_best_bandwidth_factor(net));
        before = count;
    }
    free(to_first);
    free(to_edge);
    free(members);
    return bound_with_margin(net, floor);
}

double floor_of_gather(fabric *net, int root, const int64_t *bytes)
{
    const layout *where = net->layout;
    if (net->hosts.count < 2 || !net->exact)
        return 0;
    int home = 0;
    while (net->hosts.at[home] != where->host[root])
        home++;
    double *time = times_to(net, home), floor = 0;
    for (int i = 0; i < net->hosts.count; i++) {
        const layout_node *host = &where->nodes[net->hosts.at[i]];
        for (int position = host->first; position < host->first + host->size; position++)
            floor = bytes[where->order[position]] > 0 ? fmax(floor, time[i]) : floor;
    }
    routes crossing = {0};
    for (int node = where->host[root]; node != where->top; node = where->nodes[node].parent) {
        double outside = 0;
        for (int rank = 0; rank < where->ranks; rank++)
            outside += holds(where, node, where->host[rank]) ? 0 : bytes[rank];
        add_crossing(net, node, true, &crossing);
        floor = fmax(floor, outside / cut_bandwidth(net, &crossing) / fabric_best_bandwidth_factor(net));
        if (!fabric_is_small(net))
            break;
    }
    free(crossing.at);
    free(time);
    return bound_with_margin(net, floor);
}
