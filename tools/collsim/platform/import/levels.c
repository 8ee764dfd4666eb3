/* A switch's level is its distance from the nearest leaf. Going up level by level, switches merge if they have a
 * merged switch below them in common. In a fat tree that leaves one node for each leaf, one for each pod's spines and
 * one for the core. */
#include "platform/import/levels.h"

typedef struct {
    graph_search from_leaves; /* its depths are the levels */
    bool may_merge;           /* not in a graph that is a tree already, however lopsided */
    int *sets;
    bool *joins; /* for each switch, whether it has two different merged switches below it */
} layering;

static void layering_clear(layering *layers)
{
    graph_search_clear(&layers->from_leaves);
    g_free(layers->sets);
    g_free(layers->joins);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(layering, layering_clear)

/* `first_above` holds, for each merged switch, the first switch that was found above it, or -1. */
static void merge_with_peers(const graph *g, layering *layers, int node, int *first_above)
{
    const int *level = layers->from_leaves.depth;
    int first_below = -1;
    for (int i = 0; i < graph_degree(g, node); i++) {
        int neighbour = graph_neighbour(g, node, i);
        if (level[neighbour] >= level[node])
            continue;
        int below = sets_find(layers->sets, neighbour);
        if (first_below < 0)
            first_below = below;
        layers->joins[node] |= below != first_below;
        if (first_above[below] < 0)
            first_above[below] = node;
        if (layers->may_merge)
            sets_join(layers->sets, node, first_above[below]);
    }
}

static layering layering_new(const graph *g, const bool *is_leaf)
{
    layering layers = {graph_search_new(g), graph_has_cycle(g), sets_new(g->node_count), g_new0(bool, g->node_count)};
    g_autofree int *first_above = g_new(int, g->node_count);
    for (int node = 0; node < g->node_count; node++) {
        first_above[node] = -1;
        if (is_leaf[node])
            graph_search_start(&layers.from_leaves, node);
    }
    graph_search_run(&layers.from_leaves, g);
    for (int i = 0; i < layers.from_leaves.reached; i++)
        merge_with_peers(g, &layers, layers.from_leaves.order[i], first_above);
    sets_flatten(layers.sets, g->node_count);
    return layers;
}

/* No route between the given ends crosses a switch that leads only back to where it is reached from, such as the leaf
 * of an empty rack. Its cables must not count as capacity. */
static bool *find_switches_in_use(const graph *g, const bool *is_an_end, const layering *layers)
{
    const int *level = layers->from_leaves.depth;
    bool *is_used = g_new0(bool, g->node_count);
    for (int i = layers->from_leaves.reached - 1; i >= 0; i--) {
        int node = layers->from_leaves.order[i];
        is_used[node] = is_an_end[node] || layers->joins[node];
        for (int j = 0; j < graph_degree(g, node); j++) {
            int other = graph_neighbour(g, node, j);
            bool leads_across = level[other] == level[node] && layers->sets[other] != layers->sets[node];
            bool leads_up = level[other] > level[node] && is_used[other];
            is_used[node] |= leads_across || leads_up;
        }
    }
    return is_used;
}

static double cables_at(const graph *g, int node)
{
    double cables = 0;
    for (int i = 0; i < graph_degree(g, node); i++)
        cables += graph_edge_at(g, node, i)->cables;
    return cables;
}

/* Servers are often plugged into a spine. So a switch with few hosts is no leaf if it joins well-filled leaves, and has
 * over twice as many cables to switches as it has hosts. */
static bool *find_leaves(const graph *g, const int *host_counts)
{
    double hosts = 0, squares = 0;
    for (int node = 0; node < g->node_count; node++) {
        hosts += host_counts[node];
        squares += (double)host_counts[node] * host_counts[node];
    }
    double usual_count = squares / hosts; /* on the switch of the average host */
    bool *is_leaf = g_new(bool, g->node_count);
    for (int node = 0; node < g->node_count; node++)
        is_leaf[node] = host_counts[node] >= usual_count / 2;
    g_auto(layering) layers = layering_new(g, is_leaf);
    g_autofree bool *is_used = find_switches_in_use(g, is_leaf, &layers);
    for (int node = 0; node < g->node_count; node++) {
        bool is_spine = !is_leaf[node] && is_used[node] && cables_at(g, node) > 2 * host_counts[node];
        is_leaf[node] = host_counts[node] > 0 && !is_spine;
    }
    return is_leaf;
}

/* For each switch, the fat tree that it is in: what the cables between levels hold together. */
static int *find_fat_trees(const graph *g, const layering *layers, const bool *is_used)
{
    const int *level = layers->from_leaves.depth;
    int *trees = g_memdup2(layers->sets, g->node_count * sizeof(int));
    for (guint i = 0; i < g->edges->len; i++) {
        const graph_edge *edge = &g_array_index(g->edges, graph_edge, i);
        if (level[edge->a] != level[edge->b] && is_used[edge->a] && is_used[edge->b])
            sets_join(trees, edge->a, edge->b);
    }
    sets_flatten(trees, g->node_count);
    return trees;
}

merged_levels levels_merge(const graph *switches, const int *host_counts)
{
    g_autofree bool *is_leaf = find_leaves(switches, host_counts);
    g_auto(layering) layers = layering_new(switches, is_leaf);
    g_autofree bool *has_hosts = g_new(bool, switches->node_count);
    for (int node = 0; node < switches->node_count; node++)
        has_hosts[node] = host_counts[node] > 0;
    g_autofree bool *is_used = find_switches_in_use(switches, has_hosts, &layers);
    g_autofree int *trees = find_fat_trees(switches, &layers, is_used);

    merged_levels merged = {.merged_into = g_steal_pointer(&layers.sets),
                            .level = g_steal_pointer(&layers.from_leaves.depth)};
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(graph_edge));
    for (guint i = 0; i < switches->edges->len; i++) {
        const graph_edge *edge = &g_array_index(switches->edges, graph_edge, i);
        if (!is_used[edge->a] || !is_used[edge->b] || merged.merged_into[edge->a] == merged.merged_into[edge->b])
            continue;
        if (merged.level[edge->a] == merged.level[edge->b] && trees[edge->a] == trees[edge->b])
            merged.shortcuts += (int)edge->cables;
        else
            g_array_append_vals(edges, edge, 1);
    }
    merged.graph = graph_new(switches->node_count, edges, merged.merged_into);
    return merged;
}

void merged_levels_clear(merged_levels *merged)
{
    graph_free(merged->graph);
    g_free(merged->merged_into);
    g_free(merged->level);
}
