#include "estimate/layout_network.h"

#include "base/map.h"
#include "base/span.h"

#include <math.h>
#include <string.h>

/* What a flow takes of the way back, as in the simulations that found the candidates. */
static const double ACKNOWLEDGEMENTS = 0.05;

typedef enum { LINK_UP, LINK_DOWN, BACKBONE, TORUS_HOP, RANK_SENDS, RANK_RECEIVES, HOST_MEMORY } link_kind;

typedef struct {
    const layout *where;
    const price_list *prices;
    link_bandwidths bandwidths;
    number_map link_numbers, path_numbers; /* each is 1 + the number */
    VECTOR(network_path *) paths;
    VECTOR(int) links; /* of the path that is being found */
} implied_network;

static void add_link(implied_network *n, link_kind kind, uint64_t owner, double bandwidth)
{
    if (isinf(bandwidth))
        return;
    int *number = map_at(&n->link_numbers, hash_with(owner, kind));
    if (*number == 0) {
        APPEND(n->bandwidths) = bandwidth;
        *number = n->bandwidths.count;
    }
    APPEND(n->links) = *number - 1;
}

static void cross_torus(implied_network *n, int torus_node, const layout_node *from, const layout_node *to)
{
    const layout_node *torus = &n->where->nodes[torus_node];
    int at[MAX_TORUS_DIMENSIONS];
    memcpy(at, from->at, sizeof at);
    for (int d = 0; d < torus->dimensions; d++)
        for (int way = 2 * wrap(to->at[d] - at[d], torus->at[d]) <= torus->at[d] ? 1 : -1; at[d] != to->at[d];) {
            uint64_t hop = hash_with(hash_with(torus_node, torus_place(torus, at)), 2 * d + (way > 0));
            add_link(n, TORUS_HOP, hop, from->uplink.bandwidth);
            at[d] = wrap(at[d] + way, torus->at[d]);
        }
}

/* The highest meshed group that holds the host, below `meeting`. */
static int meshed_group(const layout_node *nodes, int host, int meeting)
{
    int highest = host;
    for (int node = host; node != meeting; node = nodes[node].parent)
        highest = nodes[node].is_meshed ? node : highest;
    return highest;
}

/* The links between one end of a path and the node where it meets the other. */
static void climb(implied_network *n, link_kind way, int end, int other_end, int meeting)
{
    const layout_node *nodes = n->where->nodes, *destination = &nodes[way == LINK_UP ? other_end : end];
    for (int node = end; node != meeting; node = nodes[node].parent) {
        int cable = nodes[node].is_meshed ? meshed_group(nodes, other_end, meeting)
                                          : destination->sequence % nodes[node].cables;
        add_link(n, BACKBONE, node, nodes[node].backbone);
        add_link(n, way, hash_with(node, cable), nodes[node].uplink.bandwidth / nodes[node].cables);
    }
}

static void list_links(implied_network *n, int from, int to)
{
    const layout *where = n->where;
    const layout_node *nodes = where->nodes;
    int source = where->host[from], target = where->host[to], meeting = layout_meeting(where, source, target);
    n->links.count = 0;
    if (source == target) {
        add_link(n, RANK_SENDS, from, where->figures.loopback.bandwidth);
        add_link(n, RANK_RECEIVES, to, where->figures.loopback.bandwidth);
        add_link(n, HOST_MEMORY, source, n->prices->memory_rate);
    } else if (nodes[meeting].dimensions) {
        cross_torus(n, meeting, &nodes[source], &nodes[target]);
    } else {
        climb(n, LINK_UP, source, target, meeting);
        add_link(n, BACKBONE, meeting, nodes[meeting].backbone);
        climb(n, LINK_DOWN, target, source, meeting);
    }
}

static network_path *one_way_path(implied_network *n, int from, int to)
{
    const int *host = n->where->host;
    locality where = host[from] == host[to] ? WITHIN_HOST : BETWEEN_HOSTS;
    uint64_t ends = where == WITHIN_HOST ? (uint64_t)from << 32 | to : (uint64_t)host[from] << 32 | host[to];
    int *number = map_at(&n->path_numbers, 2 * ends + where);
    if (*number == 0) {
        list_links(n, from, to);
        link_figures figures = layout_path(n->where, from, to);
        network_path *path = allocate_zeroed(1, sizeof *path + n->links.count * sizeof(int));
        /* As under TCP, a flow with a longer way gets less of a busy link. */
        double weight = where == BETWEEN_HOSTS && figures.latency > 0 ? 1 / figures.latency : 1;
        *path = (network_path){figures.latency, figures.bandwidth, figures.bandwidth, weight, where, n->links.count};
        for (int i = 0; i < path->count; i++)
            path->links[i] = n->links.at[i];
        APPEND(n->paths) = path;
        *number = n->paths.count;
    }
    return n->paths.at[*number - 1];
}

static const network_path *rank_path(void *machine, int from, int to)
{
    static const network_path nowhere;
    network_path *path = one_way_path(machine, from, to);
    if (!path->back)
        path->back = path->where == WITHIN_HOST ? &nowhere : one_way_path(machine, to, from);
    return path;
}

static message_cost message(void *machine, const network_path *path, double bytes)
{
    const price_list *prices = ((const implied_network *)machine)->prices;
    price_row price = price_at(&prices->rows[path->where], bytes);
    return (message_cost){.send = price.of[PRICE_SEND_S],
                          .blocking_send = price.of[PRICE_SEND_S],
                          .receive = price.of[PRICE_RECEIVE_S],
                          .latency = path->latency * price.of[PRICE_LATENCY_FACTOR],
                          .volume = fmax(bytes, 1) / price.of[PRICE_BANDWIDTH_FACTOR],
                          .eager = bytes < prices->eager_below,
                          .detached = bytes < prices->detached_below};
}

static double reduction(void *machine, double bytes)
{
    const price_list *prices = ((const implied_network *)machine)->prices;
    return bytes / price_at(&prices->rows[WITHIN_HOST], bytes).of[PRICE_REDUCE_RATE];
}

network_model layout_network_new(const layout *where, const price_list *prices)
{
    const double PRECISION_S = 1e-9;
    implied_network *n = NEW_ARRAY(implied_network, 1);
    *n = (implied_network){where, prices};
    return (network_model){n, rank_path, message, reduction, &n->bandwidths, ACKNOWLEDGEMENTS, PRECISION_S};
}

void layout_network_free(network_model *net)
{
    implied_network *n = net->machine;
    for (int i = 0; i < n->paths.count; i++)
        free(n->paths.at[i]);
    free(n->paths.at);
    free(n->links.at);
    free(n->bandwidths.at);
    free(n->link_numbers.slots);
    free(n->path_numbers.slots);
    free(n);
}
