#include "model/floor_cuts.h"

#include <math.h>

bool group_holds(const layout *where, int group, int host)
{
    int offset = where->nodes[host].first - where->nodes[group].first;
    return offset >= 0 && offset < where->nodes[group].size;
}

void add_crossing_paths(fabric *net, int group, direction way, path_list *crossing)
{
    const int *hosts = net->hosts.at;
    for (int in = 0; in < net->hosts.count; in++) {
        if (!group_holds(net->layout, group, hosts[in]))
            continue;
        for (int out = 0; out < net->hosts.count; out++)
            if (!group_holds(net->layout, group, hosts[out]))
                APPEND(*crossing) = way == INWARDS ? fabric_host_path(net, hosts[out], hosts[in])
                                                   : fabric_host_path(net, hosts[in], hosts[out]);
    }
}

/* Any set of links that every path uses one of caps the traffic. Taking each path's most used link finds a tight one.
 */
double cut_rate(const fabric *net, const path_list *crossing)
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
    return total * fabric_best_bandwidth_factor(net);
}

double cut_delay(const fabric *net, const path_list *crossing)
{
    double latency = INFINITY, delay = INFINITY;
    for (int r = 0; r < crossing->count; r++)
        latency = fmin(latency, crossing->at[r]->latency);
    for (int i = 0; i < net->price_steps.count; i++) {
        message_price price = costs_of_message(net->costs, net->price_steps.at[i], BETWEEN_HOSTS);
        delay = fmin(delay, fmin(price.send, price.blocking_send) + latency * price.latency_factor);
    }
    return delay;
}

int groups_at_level(const fabric *net, int level, int *groups)
{
    const layout_node *nodes = net->layout->nodes;
    int count = 0;
    for (int i = 0; i < net->hosts.count; i++) {
        int node = net->hosts.at[i];
        while (nodes[nodes[node].parent].level <= level)
            node = nodes[node].parent;
        if (count == 0 || groups[count - 1] != node)
            groups[count++] = node;
    }
    return count;
}
