#include "model/fabric.h"

#include "simgrid/model.h"
#include "simgrid/routes.h"

#include <math.h>
#include <string.h>

static const double CROSS_TRAFFIC_LOAD = 0.05; /* SimGrid's allowance for acknowledgements */
enum { LOCAL_LINKS = 3 };                      /* the sender's copies, the receiver's, and the host's memory */
enum { MOST_NODES_IN_TABLE = 2500 };

static double setting(const machine *m, const char *key) { return g_ascii_strtod(machine_config(m, key), NULL); }

static bool is_modelled_exactly(const machine *m)
{
    static const char *const not_modelled[] = {"bandwidth_file", "latency_file", "<trace_connect", "\"WIFI\""};
    for (int i = 0; i < COUNT_OF(not_modelled); i++)
        if (strstr(machine_xml(m), not_modelled[i]))
            return false;
    const char *model = machine_config(m, "network/model");
    return g_str_equal(model, "SMPI") || g_str_equal(model, "IB");
}

static bool has_usual_solver(const machine *m)
{
    static const char *const changes[] = {"host/model", "network/solver", "maxmin/concurrency-limit",
                                          "smpi/barrier-collectives"};
    for (int i = 0; i < COUNT_OF(changes); i++)
        if (machine_sets(m, changes[i]))
            return false;
    return g_str_equal(machine_config(m, "network/model"), "SMPI");
}

static void read_settings(fabric *net, const machine *m)
{
    static const char *const yes[] = {"yes", "on", "true", "1", NULL};
    net->exact = is_modelled_exactly(m);
    net->playable = has_usual_solver(m);
    net->precision = setting(m, "surf/precision");
    net->window = setting(m, "network/TCP-gamma");
    net->weight_s = setting(m, "network/weight-S");
    net->reverse_load = g_strv_contains(yes, machine_config(m, "network/crosstraffic")) ? CROSS_TRAFFIC_LOAD : 0;
}

static const network_path *rank_path(void *net, int from, int to) { return fabric_rank_path(net, from, to); }
static message_cost message(void *net, const network_path *path, double bytes)
{
    return fabric_message(net, path, bytes);
}
static double reduction_time(void *net, double bytes)
{
    return costs_of_reduction(((const fabric *)net)->costs, bytes);
}

fabric *fabric_new(const machine *m, const placement *p, const layout *where, const machine_costs *costs)
{
    fabric *net = g_new0(fabric, 1);
    net->layout = where;
    net->costs = costs;
    net->host_name = g_new0(const char *, where->node_count);
    if (where->node_count <= MOST_NODES_IN_TABLE)
        net->host_path_table = g_new0(network_path *, (size_t)where->node_count * where->node_count);
    net->hops = g_array_new(false, false, sizeof(simgrid_hop));
    net->send_links = g_new0(int, where->ranks);
    net->receive_links = g_new0(int, where->ranks);
    net->memory_links = g_new0(int, where->node_count);
    net->price_steps.at = NEW_ARRAY(double, MOST_PRICE_STEPS);
    net->price_steps.count = costs_price_steps(costs, net->price_steps.at);
    for (int i = 0; i < where->ranks; i++) {
        int rank = where->order[i], node = where->host[rank];
        if (!net->host_name[node])
            APPEND(net->hosts) = node;
        net->host_name[node] = machine_host_name(m, p->host_of_rank[rank]);
    }
    read_settings(net, m);
    net->model = (network_model){
        net, rank_path, message, reduction_time, &net->link_bandwidth, net->reverse_load, net->precision};
    return net;
}

void fabric_free(fabric *net)
{
    free(net->hosts.at);
    free(net->price_steps.at);
    free(net->link_bandwidth.at);
    for (int i = 0; i < net->paths.count; i++)
        g_free(net->paths.at[i]);
    free(net->paths.at);
    free(net->host_paths.slots);
    g_free(net->host_path_table);
    free(net->local_paths.slots);
    free(net->link_numbers.slots);
    g_array_unref(net->hops);
    g_free(net->send_links);
    g_free(net->receive_links);
    g_free(net->memory_links);
    g_free(net->host_name);
    g_free(net);
}

/* `known` holds 1 + the link's number, or 0 for a link that is yet to be added. */
static int link_number(fabric *net, int *known, double bandwidth)
{
    if (*known == 0) {
        APPEND(net->link_bandwidth) = bandwidth;
        *known = net->link_bandwidth.count;
    }
    return *known - 1;
}

static network_path *ask_simgrid(fabric *net, int from, int to)
{
    GArray *hops = g_array_set_size(net->hops, 0);
    double latency = simgrid_append_route(net->host_name[from], net->host_name[to], hops);
    network_path *path = g_malloc0(sizeof *path + hops->len * sizeof(int));
    path->where = from == to ? WITHIN_HOST : BETWEEN_HOSTS;
    path->latency = latency;
    path->narrowest_link = INFINITY;
    double penalty = latency;
    for (guint i = 0; i < hops->len; i++) {
        const simgrid_hop *hop = &g_array_index(hops, simgrid_hop, i);
        path->narrowest_link = fmin(path->narrowest_link, hop->bandwidth);
        penalty += net->weight_s / hop->bandwidth;
        if (hop->is_shared)
            path->links[path->count++] =
                link_number(net, map_at(&net->link_numbers, (uintptr_t)hop->name), hop->bandwidth);
    }
    double window_limit = net->window > 0 && path->latency > 0 ? net->window / (2 * path->latency) : INFINITY;
    path->bandwidth = fmin(path->narrowest_link, window_limit);
    path->weight = path->latency > 0 ? 1 / penalty : 1;
    return path;
}

static int *entry_for(number_map *paths, int from, int to) { return map_at(paths, (uint64_t)from << 32 | to); }

static int keep_path(fabric *net, network_path *path)
{
    APPEND(net->paths) = path;
    return net->paths.count;
}

static network_path *one_way_path(fabric *net, int from, int to)
{
    if (net->host_path_table) {
        network_path **cell = &net->host_path_table[from * net->layout->node_count + to];
        if (!*cell)
            keep_path(net, *cell = ask_simgrid(net, from, to));
        return *cell;
    }
    int *entry = entry_for(&net->host_paths, from, to);
    if (*entry == 0)
        *entry = keep_path(net, ask_simgrid(net, from, to));
    return net->paths.at[*entry - 1];
}

const network_path *fabric_host_path(fabric *net, int from, int to) { return one_way_path(net, from, to); }

static const network_path *two_way_path(fabric *net, int from, int to)
{
    network_path *path = one_way_path(net, from, to);
    if (!path->back)
        path->back = one_way_path(net, to, from);
    return path;
}

static network_path *with_local_links(fabric *net, const network_path *loopback, int from, int to)
{
    size_t size = sizeof *loopback + loopback->count * sizeof(int);
    network_path *path = memcpy(g_malloc(size + LOCAL_LINKS * sizeof(int)), loopback, size);
    double copy_rate = loopback->narrowest_link, memory_rate = costs_memory_bandwidth(net->costs, copy_rate);
    path->links[path->count++] = link_number(net, &net->send_links[from], copy_rate);
    path->links[path->count++] = link_number(net, &net->receive_links[to], copy_rate);
    path->links[path->count++] = link_number(net, &net->memory_links[net->layout->host[from]], memory_rate);
    return path;
}

const network_path *fabric_rank_path(fabric *net, int from, int to)
{
    const int *host = net->layout->host;
    if (host[from] != host[to] || net->costs->model == MODEL_STOCK)
        return two_way_path(net, host[from], host[to]);
    int *entry = entry_for(&net->local_paths, from, to);
    if (*entry == 0) {
        const network_path *loopback = two_way_path(net, host[from], host[to]);
        if (isinf(loopback->narrowest_link))
            return loopback;
        *entry = keep_path(net, with_local_links(net, loopback, from, to));
    }
    return net->paths.at[*entry - 1];
}

void fabric_preload(fabric *net)
{
    for (int a = 0; a < net->hosts.count; a++) {
        if (host_has_own_overheads(net->host_name[net->hosts.at[a]]))
            net->exact = false;
        for (int b = 0; b < net->hosts.count && fabric_is_small(net); b++)
            if (a != b)
                one_way_path(net, net->hosts.at[a], net->hosts.at[b]);
    }
    for (int a = 0; a < net->hosts.count && fabric_is_small(net); a++)
        for (int b = 0; b < a; b++) {
            two_way_path(net, net->hosts.at[a], net->hosts.at[b]);
            two_way_path(net, net->hosts.at[b], net->hosts.at[a]);
        }
}

message_cost fabric_message(const fabric *net, const network_path *path, double bytes)
{
    message_price price = costs_of_message(net->costs, bytes, path->where);
    return (message_cost){.send = price.send,
                          .blocking_send = price.blocking_send,
                          .receive = price.receive,
                          .latency = path->latency * price.latency_factor,
                          .volume = (bytes + ENVELOPE_BYTES) / price.bandwidth_factor,
                          .eager = price.eager,
                          .detached = price.detached};
}

double fabric_quickest_message(const fabric *net, const network_path *path)
{
    double quickest = INFINITY;
    for (int i = 0; i < net->price_steps.count; i++) {
        double bytes = net->price_steps.at[i];
        message_cost cost = fabric_message(net, path, bytes);
        double send = fmin(cost.send, costs_of_message(net->costs, bytes, path->where).blocking_send);
        quickest = fmin(quickest, send + cost.latency + cost.volume / path->bandwidth + cost.receive);
    }
    return quickest;
}

double fabric_best_bandwidth_factor(const fabric *net)
{
    double best = 0;
    for (int i = 0; i < net->price_steps.count; i++)
        best = fmax(best, costs_of_message(net->costs, net->price_steps.at[i], BETWEEN_HOSTS).bandwidth_factor);
    return best;
}
