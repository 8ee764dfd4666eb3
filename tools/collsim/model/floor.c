#include "model/floor.h"

#include "model/bound.h"
#include "model/floor_cuts.h"
#include "model/floor_ranks.h"

#include <math.h>

/* How long news takes from each host to host `target`, by the best relays. On a large machine: its last hop alone.
 * Hosts are numbered as in the fabric's list. */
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

static bool has_floor(const fabric *net) { return net->hosts.count > 1 && net->exact; }

static int last_rank_on(const layout *where, int node)
{
    return where->order[where->nodes[node].first + where->nodes[node].size - 1];
}

/* The time for news from the farthest rank that `receiver` must hear from. Also finds a rank far from the receiver. */
static double distance_to(fabric *net, const call_shape *call, int receiver, int *far_rank)
{
    const layout *where = net->layout;
    int *number_of = NEW_ARRAY(int, where->node_count), farthest = 0;
    for (int i = 0; i < net->hosts.count; i++)
        number_of[net->hosts.at[i]] = i;
    double *time = times_to(net, number_of[where->host[receiver]]), longest = 0;
    for (holding h = {0}; call_next_holding(call, receiver, &h);)
        for (int from = h.first_rank; from < h.first_rank + h.ranks && span_length(h.in_output) > 0; from++)
            longest = fmax(longest, time[number_of[where->host[from]]]);
    for (int i = 1; i < net->hosts.count; i++)
        farthest = time[i] > time[farthest] ? i : farthest;
    *far_rank = last_rank_on(where, net->hosts.at[farthest]);
    free(time);
    free(number_of);
    return longest;
}

/* Any receiver gives a bound. The root, a rank far from it and the last rank are likely to give the best. */
static double floor_by_distance(fabric *net, const call_shape *call)
{
    int far_rank, unused;
    double floor = distance_to(net, call, call->root, &far_rank);
    floor = fmax(floor, distance_to(net, call, far_rank, &unused));
    return fmax(floor, distance_to(net, call, call->ranks - 1, &unused));
}

/* The bytes that `receiver` must hold and that have a contributor across the border. `senders_below[r]` counts the
 * ranks under r that are across it. */
static double bytes_from_across(const call_shape *call, int receiver, const int *senders_below)
{
    int64_t units = 0;
    for (holding h = {0}; call_next_holding(call, receiver, &h);)
        if (senders_below[h.first_rank + h.ranks] > senders_below[h.first_rank])
            units += span_length(h.in_output);
    return (double)units * (double)call->unit;
}

/* Where each sender has a block for each receiver, their needs add up. Otherwise one copy may serve them all, so only
 * one receiver counts: the root if it is among them, or else the last. */
static double bytes_to_cross(const layout *where, const call_shape *call, int group, direction way)
{
    int *senders_below = NEW_ARRAY(int, call->ranks + 1), last_receiver = 0;
    for (int rank = 0; rank < call->ranks; rank++) {
        bool receives = group_holds(where, group, where->host[rank]) == (way == INWARDS);
        senders_below[rank + 1] = senders_below[rank] + !receives;
        last_receiver = receives ? rank : last_receiver;
    }
    double bytes = 0;
    for (int rank = 0; rank < call->ranks; rank++) {
        if (senders_below[rank + 1] > senders_below[rank])
            continue;
        if (call->collective->input.block_per_rank)
            bytes += bytes_from_across(call, rank, senders_below);
        else if (rank == call->root || rank == last_receiver)
            bytes = fmax(bytes, bytes_from_across(call, rank, senders_below));
    }
    free(senders_below);
    return bytes;
}

static double time_to_cross(fabric *net, const call_shape *call, int group, direction way)
{
    double bytes = bytes_to_cross(net->layout, call, group, way);
    if (bytes == 0)
        return 0;
    path_list crossing = {0};
    add_crossing_paths(net, group, way, &crossing);
    double seconds = cut_delay(net, &crossing) + bytes / cut_rate(net, &crossing);
    free(crossing.at);
    return seconds;
}

/* Around every host and group. Where that would take long, only around those that hold the root. */
static double floor_by_cuts(fabric *net, const call_shape *call)
{
    const layout *where = net->layout;
    bool all_pairs = has_all_pairs(call->collective);
    int root_host = where->host[call->root];
    double floor = 0;
    for (int group = 0; group < where->node_count; group++) {
        int size = where->nodes[group].size;
        bool affordable =
            fabric_is_small(net) ? !all_pairs || group_holds(where, group, root_host) : group == root_host;
        if (size > 0 && size < where->ranks && affordable)
            floor =
                fmax(floor, fmax(time_to_cross(net, call, group, INWARDS), time_to_cross(net, call, group, OUTWARDS)));
    }
    return floor;
}

/* The quickest message between two hosts. */
static double quickest_hop(fabric *net)
{
    const int *hosts = net->hosts.at;
    const network_path *priced = NULL;
    double quickest = INFINITY;
    for (int from = 0; from < net->hosts.count; from++)
        for (int to = 0; to < net->hosts.count; to++) {
            const network_path *way = from == to ? NULL : fabric_host_path(net, hosts[from], hosts[to]);
            if (way && (!priced || way->latency < priced->latency || way->bandwidth > priced->bandwidth))
                quickest = fmin(quickest, fabric_quickest_message(net, priced = way));
        }
    return quickest;
}

static double rate_across(fabric *net, int group, direction way)
{
    path_list crossing = {0};
    add_crossing_paths(net, group, way, &crossing);
    double rate = cut_rate(net, &crossing);
    free(crossing.at);
    return rate;
}

/* What a host's ranks need from other ranks comes through its memory or its links. */
static double floor_by_memory(fabric *net, const call_shape *call)
{
    int host = fullest_host(net);
    const layout_node *node = &net->layout->nodes[host];
    double units = 0;
    for (const int *rank = net->layout->order + node->first; rank < net->layout->order + node->first + node->size;
         rank++)
        for (holding h = {0}; call_next_holding(call, *rank, &h);)
            units += h.ranks > 1 || (h.ranks == 1 && h.first_rank != *rank) ? span_length(h.in_output) : 0;
    return units * call->unit / (copy_rate_of_host(net, host) + rate_across(net, host, INWARDS));
}

double floor_of_call(fabric *net, const call_shape *call)
{
    if (!has_floor(net))
        return 0;
    double by_links = fmax(floor_by_distance(net, call), floor_by_cuts(net, call));
    double by_ranks = fmax(floor_by_arithmetic(net, call), floor_by_memory(net, call));
    if (fabric_is_small(net))
        by_ranks = fmax(by_ranks, floor_by_spreading(net, call, quickest_hop(net)));
    return bound_with_margin(net, fmax(by_links, by_ranks));
}

/* Each of k groups must send the data once and receive it once, and it must move 2(k-1) times in all. */
static double seconds_a_byte_among(fabric *net, const int *groups, int count)
{
    path_list all = {0};
    double seconds = 0, rate_outwards = 0;
    for (int i = 0; i < count; i++) {
        path_list crossing = {0};
        add_crossing_paths(net, groups[i], OUTWARDS, &crossing);
        rate_outwards += cut_rate(net, &crossing);
        for (int path = 0; path < crossing.count; path++)
            APPEND(all) = crossing.at[path];
        add_crossing_paths(net, groups[i], INWARDS, &crossing);
        seconds = fmax(seconds, 2 / cut_rate(net, &crossing));
        free(crossing.at);
    }
    if (count > 1)
        seconds = fmax(seconds, 2 * (count - 1) / fmin(rate_outwards, cut_rate(net, &all)));
    free(all.at);
    return seconds;
}

double floor_of_reducing_everywhere(fabric *net, const call_shape *call)
{
    double bytes = (double)call->count * (double)call->unit, floor = 0;
    if (bytes == 0 || !has_floor(net))
        return 0;
    int *groups = NEW_ARRAY(int, net->hosts.count);
    int levels = fabric_is_small(net) ? net->layout->nodes[net->layout->top].level : 1;
    for (int level = 0, before = 0; level < levels; level++) {
        int count = groups_at_level(net, level, groups);
        if (count != before)
            floor = fmax(floor, bytes * seconds_a_byte_among(net, groups, fabric_is_small(net) ? count : 1));
        before = count;
    }
    free(groups);
    /* With the rest of the machine as one more, a host's k ranks must move the data 2k times. */
    int host = fullest_host(net);
    double rate = copy_rate_of_host(net, host) + rate_across(net, host, INWARDS) + rate_across(net, host, OUTWARDS);
    floor = fmax(floor, 2 * net->layout->nodes[host].size * bytes / rate);
    return bound_with_margin(net, floor);
}
