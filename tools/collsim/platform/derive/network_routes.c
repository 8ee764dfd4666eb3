/* The tree above the clusters and routed hosts: its shape from route_tree, its bandwidths from the routes' links. */
#include "platform/check/query.h"
#include "platform/derive/route_tree.h"

enum { SAMPLE = 12 }; /* hosts on each side of an edge whose routes are compared */

typedef struct {
    int hosts[SAMPLE + 1], count;
} sample;

enum { IS_A_ROOT = -1, IS_UNUSED = -2 };

/* Less than these is a rounding error, in seconds. */
#define LEAST_COST 1e-12
#define LEAST_LATENCY 1e-13

/* What the query answers for each branch. */
typedef struct {
    int parent; /* a branch, IS_A_ROOT or IS_UNUSED */
    wire link;
} branch_uplink;

static int host_below(const GArray *tree, const GArray *units, int at)
{
    while (at >= (int)units->len)
        at = branch_at(tree, at)->first_child;
    return g_array_index(units, unit, at).first_host;
}

/* One host from each of several children, so that their routes have as little as possible in common. */
static void sample_children(const GArray *tree, const GArray *units, int parent, int skipped, sample *s)
{
    for (int at = branch_at(tree, parent)->first_child; at >= 0 && s->count < SAMPLE;
         at = branch_at(tree, at)->next_sibling)
        if (at != skipped)
            s->hosts[s->count++] = host_below(tree, units, at);
}

static sample sample_inside(const GArray *tree, const GArray *units, int at)
{
    sample inside = {.count = 0};
    if (at >= (int)units->len) {
        sample_children(tree, units, at, -1, &inside);
        return inside;
    }
    const unit *u = &g_array_index(units, unit, at);
    return (sample){{u->first_host, u->last_host}, 1 + (u->last_host != u->first_host)};
}

static sample sample_outside(const GArray *tree, const GArray *units, int at)
{
    sample outside = {.count = 0};
    int parent = branch_at(tree, at)->parent, above = branch_at(tree, parent)->parent;
    if (above >= 0) {
        sample_children(tree, units, above, parent, &outside);
        outside.count = 1;
    }
    sample_children(tree, units, parent, at, &outside);
    /* At a root in the middle of an edge, the far side's own children differ most. */
    if (above < 0 && outside.count == 1) {
        int first = branch_at(tree, parent)->first_child;
        return sample_inside(tree, units, first == at ? branch_at(tree, first)->next_sibling : first);
    }
    return outside;
}

typedef struct {
    double bandwidth;
    int routes, last_route;
    bool is_bottleneck;
} link_use;

/* The narrowest link that every route over the edge takes, or else the sum of the routes' own narrowest links. A
 * FATPIPE bounds each flow but not their sum, so it only counts for a single host. */
static double edge_bandwidth(const machine *m, sample inside, sample outside, bool has_length)
{
    g_autoptr(GHashTable) uses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) hops = g_array_new(false, false, sizeof(simgrid_hop));
    int routes = 0;
    double sum = 0, common = INFINITY, latency;
    for (int pair = 0; pair < inside.count * outside.count; pair++) {
        if (!query_route(m, inside.hosts[pair % inside.count], outside.hosts[pair / inside.count], hops, &latency))
            continue;
        routes++;
        link_use *narrowest = NULL;
        for (guint i = 0; i < hops->len; i++) {
            const simgrid_hop *h = &g_array_index(hops, simgrid_hop, i);
            if (!h->is_shared && inside.count > 1)
                continue;
            link_use *use = g_hash_table_lookup(uses, h->name);
            if (!use) {
                use = g_new(link_use, 1);
                *use = (link_use){.bandwidth = h->bandwidth};
                g_hash_table_insert(uses, (gpointer)h->name, use);
            }
            use->routes += use->last_route != routes;
            use->last_route = routes;
            if (!narrowest || use->bandwidth < narrowest->bandwidth)
                narrowest = use;
        }
        if (!narrowest) {
            sum = INFINITY;
        } else if (!narrowest->is_bottleneck) {
            sum += narrowest->bandwidth;
            narrowest->is_bottleneck = true;
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, uses);
    for (link_use *use; g_hash_table_iter_next(&each, NULL, (gpointer *)&use);)
        if (use->routes == routes)
            common = MIN(common, use->bandwidth);
    return isinf(common) && has_length && routes ? sum : common;
}

static void derive_uplinks(const machine *m, const void *data, GString *answer)
{
    const GArray *units = data;
    g_autoptr(GArray) tree = route_tree_new(m, units);
    for (int at = 0; at < (int)tree->len; at++) {
        const branch *b = branch_at(tree, at);
        bool is_unused = at >= (int)units->len && b->first_child < 0;
        branch_uplink next = {is_unused ? IS_UNUSED : b->parent, {b->edge.latency, INFINITY}};
        if (next.parent >= 0)
            next.link.bandwidth = edge_bandwidth(m, sample_inside(tree, units, at), sample_outside(tree, units, at),
                                                 b->edge.cost > LEAST_COST);
        g_string_append_len(answer, (const char *)&next, sizeof next);
    }
}

bool network_join_units(network *net, const machine *m, const GArray *units, GError **error)
{
    branch_uplink alone = {IS_A_ROOT, {0, INFINITY}};
    g_autoptr(GString) answer = units->len > 1 ? machine_query(m, derive_uplinks, units, error)
                                               : g_string_new_len((const char *)&alone, sizeof alone);
    if (!answer)
        return false;
    int count = (int)(answer->len / sizeof(branch_uplink)), roots = 0;
    g_autofree branch_uplink *uplinks = g_memdup2(answer->str, answer->len);
    g_autofree int *nodes = g_new(int, count);
    for (int at = 0; at < count; at++) {
        if (at < (int)units->len)
            nodes[at] = g_array_index(units, unit, at).top;
        else
            nodes[at] = uplinks[at].parent == IS_UNUSED ? -1 : network_add_group(net, -1, "junction", alone.link);
        if (uplinks[at].parent == IS_A_ROOT) {
            roots++;
            net->root = nodes[at];
        }
    }
    if (roots > 1 || net->root < net->host_count)
        net->root = network_add_group(net, -1, roots > 1 ? "unconnected parts" : "machine", alone.link);

    for (int at = 0; at < count; at++) {
        if (nodes[at] < 0 || nodes[at] == net->root)
            continue;
        network_node *node = node_at(net, nodes[at]);
        double inside = at < (int)units->len ? g_array_index(units, unit, at).depth : 0;
        double latency = uplinks[at].link.latency - inside;
        node->parent = uplinks[at].parent < 0 ? net->root : nodes[uplinks[at].parent];
        node->uplink = (wire){latency > LEAST_LATENCY ? latency : 0, uplinks[at].link.bandwidth};
    }
    return true;
}
