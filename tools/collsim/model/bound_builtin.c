/* Bounds for those of SMPI's built-ins that take long to simulate, from what their source is known to send. */
#include "model/bound.h"
#include "model/link_loads.h"

#include <math.h>

enum {
    MOST_PATHS_TO_SUM = 1 << 18,
    LEAST_SEGMENTED_BLOCK = 1 << 20, /* from here on, a ring may pipeline its blocks */
    /* SMPI's all-to-all may relay shorter blocks, in far fewer messages. Its allgather never does. */
    LEAST_DIRECT_BLOCK = 2048
};

/* On a large machine only some hosts' traffic is summed, which weakens the bound and keeps it true. */
static double all_to_all(fabric *net, double block)
{
    const layout *where = net->layout;
    int senders = (int)LESSER(net->hosts.count, divide_up(MOST_PATHS_TO_SUM, net->hosts.count));
    link_loads loads = {0};
    double least_overhead = INFINITY;
    for (int a = 0; a < senders; a++)
        for (int b = 0; b < net->hosts.count; b++) {
            int from = net->hosts.at[a], to = net->hosts.at[b];
            double messages = (double)where->nodes[from].size * (where->nodes[to].size - (a == b));
            if (messages == 0)
                continue;
            const network_path *path = fabric_host_path(net, from, to);
            message_cost cost = fabric_message(net, path, block);
            least_overhead = fmin(least_overhead, cost.send + cost.receive);
            link_loads_add(&loads, path, messages * cost.volume);
        }
    return fmax(link_loads_drain(loads, net), (where->ranks - 1) * least_overhead);
}

/* SMPI takes every kth rank for a leader if all hosts have k ranks, and else every rank. */
static int leader_stride(const fabric *net)
{
    const layout_node *nodes = net->layout->nodes;
    int on_first_host = nodes[net->hosts.at[0]].size;
    for (int i = 1; i < net->hosts.count; i++)
        if (nodes[net->hosts.at[i]].size != on_first_host)
            return 1;
    return on_first_host;
}

/* Each block goes round every `stride`th rank twice, one hop after the other, but for two hops. */
static double ring(fabric *net, call_shape call, int stride)
{
    const layout *where = net->layout;
    int64_t members = where->ranks / stride, block = call.count / members * call.unit;
    if (members <= 2 || block == 0 || block >= LEAST_SEGMENTED_BLOCK)
        return 0;
    double round = 0, slowest = 0;
    for (int rank = 0; rank < where->ranks; rank += stride) {
        int next = (rank + stride) % where->ranks;
        const network_path *path = fabric_host_path(net, where->host[rank], where->host[next]);
        message_cost cost = fabric_message(net, path, (double)block);
        double hop = cost.send + cost.latency + cost.volume / path->bandwidth + cost.receive;
        round += hop;
        slowest = fmax(slowest, hop);
    }
    return 2 * (round - slowest);
}

double bound_of_builtin(fabric *net, const builtin *which, call_shape call)
{
    if (which->traits & LONG_RING)
        return bound_with_margin(net, ring(net, call, which->traits & HOST_AWARE ? leader_stride(net) : 1));
    int64_t block = divide_up(call.count, net->layout->ranks) * call.unit;
    if (net->layout->ranks == 1 || block == 0 || which->all_to_all_phases == 0)
        return 0;
    int direct_phases = block < LEAST_DIRECT_BLOCK ? 1 : which->all_to_all_phases;
    return bound_with_margin(net, direct_phases * all_to_all(net, (double)block));
}
