#include "model/floor_ranks.h"

#include "base/heap.h"

#include <math.h>

/* The least that a message of any size costs the rank that sends it, or the one that receives it. */
static double least_overhead(const fabric *net, bool sends, locality where)
{
    double least = INFINITY;
    for (int i = 0; i < net->price_steps.count; i++) {
        message_price price = costs_of_message(net->costs, net->price_steps.at[i], where);
        least = fmin(least, sends ? fmin(price.send, price.blocking_send) : price.receive);
    }
    return least;
}

int fullest_host(const fabric *net)
{
    const layout_node *nodes = net->layout->nodes;
    int fullest = net->hosts.at[0];
    for (int i = 1; i < net->hosts.count; i++)
        fullest = nodes[net->hosts.at[i]].size > nodes[fullest].size ? net->hosts.at[i] : fullest;
    return fullest;
}

static double quickest_inside_a_host(fabric *net)
{
    double quickest = INFINITY;
    for (int i = 0; i < net->hosts.count; i++) {
        int host = net->hosts.at[i];
        if (net->layout->nodes[host].size > 1)
            quickest = fmin(quickest, fabric_quickest_message(net, fabric_host_path(net, host, host)));
    }
    return quickest;
}

/* When each of a host's ranks can have the news at the earliest, after the first has it. The caller frees them. */
static double *times_inside_host(int ranks, double hop, double gap)
{
    double *times = NEW_ARRAY(double, ranks);
    heap arrivals = {0};
    heap_push(&arrivals, hop, 0);
    for (int i = 1; i < ranks; i++) {
        times[i] = heap_pop(&arrivals).key;
        heap_push(&arrivals, times[i] + gap, 0);
        heap_push(&arrivals, times[i] + hop, 0);
    }
    free(arrivals.at);
    return times;
}

/* Until `hosts` have the news, if each rank tells a new host in every gap, and telling its own host costs it nothing.
 */
static double time_to_tell(fabric *net, int hosts, double hop, bool sends)
{
    int ranks = net->layout->nodes[fullest_host(net)].size;
    double gap = least_overhead(net, sends, BETWEEN_HOSTS), now = 0;
    double *inside = times_inside_host(ranks, quickest_inside_a_host(net), least_overhead(net, sends, WITHIN_HOST));
    heap arrivals = {0};
    for (int told = 1; told < hosts; told++) {
        for (int i = 0; i < ranks; i++)
            heap_push(&arrivals, now + inside[i] + hop, 0);
        now = heap_pop(&arrivals).key;
        heap_push(&arrivals, now + gap, 0);
    }
    free(arrivals.at);
    free(inside);
    return now;
}

static bool needs(const call_shape *call, int receiver, int contributor)
{
    for (holding h = {0}; call_next_holding(call, receiver, &h) && h.first_rank <= contributor;)
        if (contributor < h.first_rank + h.ranks && span_length(h.in_output) > 0)
            return true;
    return false;
}

/* The hosts with a rank that needs something of `rank`, or that `rank` needs something of; its own always counts. */
static int hosts_involved(const layout *where, const call_shape *call, int rank, bool as_contributor)
{
    bool *involved = NEW_ARRAY(bool, where->node_count);
    involved[where->host[rank]] = true;
    for (int other = 0; other < call->ranks && as_contributor; other++)
        involved[where->host[other]] = involved[where->host[other]] || needs(call, other, rank);
    for (holding h = {0}; !as_contributor && call_next_holding(call, rank, &h);)
        for (int other = h.first_rank; other < h.first_rank + h.ranks && span_length(h.in_output) > 0; other++)
            involved[where->host[other]] = true;
    int hosts = 0;
    for (int node = 0; node < where->node_count; node++)
        hosts += involved[node];
    free(involved);
    return hosts;
}

/* With no root, the first rank is needed by the most others, and the last needs the most. */
static int neediest_rank(const call_shape *call) { return call->collective->has_root ? call->root : call->ranks - 1; }

double floor_by_spreading(fabric *net, const call_shape *call, double hop)
{
    return fmax(time_to_tell(net, hosts_involved(net->layout, call, call->root, true), hop, true),
                time_to_tell(net, hosts_involved(net->layout, call, neediest_rank(call), false), hop, false));
}

static double least_arithmetic_s_a_byte(const machine_costs *costs)
{
    double least = costs_of_reduction(costs, 1);
    for (int i = 0; i < costs->reduce_rate.count; i++)
        least = fmin(least, 1 / costs->reduce_rate.at[i].base);
    return least;
}

/* Ranks that need blocks of their own share no work. Otherwise one's result may serve the rest. */
double floor_by_arithmetic(const fabric *net, const call_shape *call)
{
    double units = 0;
    for (int rank = 0; rank < call->ranks && call->collective->has_operator; rank++)
        for (holding h = {0}; (call->collective->input.block_per_rank || rank == neediest_rank(call)) &&
                              call_next_holding(call, rank, &h);)
            units += (double)GREATER(h.ranks - 1, 0) * span_length(h.in_output);
    return units * call->unit * least_arithmetic_s_a_byte(net->costs) / call->ranks;
}

double copy_rate_of_host(fabric *net, int host)
{
    if (net->layout->nodes[host].size == 1)
        return 0;
    double loopback = fabric_host_path(net, host, host)->narrowest_link, factor = 0;
    for (int i = 0; i < net->price_steps.count; i++)
        factor = fmax(factor, costs_of_message(net->costs, net->price_steps.at[i], WITHIN_HOST).bandwidth_factor);
    return net->costs->model == MODEL_STOCK || isinf(loopback) ? INFINITY
                                                               : factor * costs_memory_bandwidth(net->costs, loopback);
}
