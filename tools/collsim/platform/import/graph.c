#include "platform/import/graph.h"

static int compare_ends(gconstpointer left, gconstpointer right)
{
    const graph_edge *x = left, *y = right;
    return x->a != y->a ? x->a - y->a : x->b - y->b;
}

static GArray *sorted_edges(const GArray *edges, const int *merged_into)
{
    GArray *sorted = g_array_sized_new(false, false, sizeof(graph_edge), edges->len);
    for (guint i = 0; i < edges->len; i++) {
        graph_edge edge = g_array_index(edges, graph_edge, i);
        int a = merged_into ? merged_into[edge.a] : edge.a, b = merged_into ? merged_into[edge.b] : edge.b;
        edge.a = MIN(a, b);
        edge.b = MAX(a, b);
        if (a != b)
            g_array_append_val(sorted, edge);
    }
    g_array_sort(sorted, compare_ends);
    return sorted;
}

static void add_edge(graph *g, const graph_edge *edge)
{
    int number = (int)g->edges->len;
    graph_edge *last = number ? &g_array_index(g->edges, graph_edge, number - 1) : NULL;
    if (last && compare_ends(last, edge) == 0) {
        last->rate += edge->rate;
        last->cables += edge->cables;
        return;
    }
    g_array_append_val(g->edges, *edge);
    g_array_append_val(g->at[edge->a], number);
    g_array_append_val(g->at[edge->b], number);
}

graph *graph_new(int node_count, const GArray *edges, const int *merged_into)
{
    graph *g = g_new(graph, 1);
    *g = (graph){node_count, g_array_new(false, false, sizeof(graph_edge)), g_new(GArray *, node_count)};
    for (int node = 0; node < node_count; node++)
        g->at[node] = g_array_new(false, false, sizeof(int));
    g_autoptr(GArray) sorted = sorted_edges(edges, merged_into);
    for (guint i = 0; i < sorted->len; i++)
        add_edge(g, &g_array_index(sorted, graph_edge, i));
    return g;
}

void graph_free(graph *g)
{
    for (int node = 0; node < g->node_count; node++)
        g_array_unref(g->at[node]);
    g_free(g->at);
    g_array_unref(g->edges);
    g_free(g);
}

bool graph_has_cycle(const graph *g)
{
    g_autofree int *parts = sets_new(g->node_count);
    for (guint i = 0; i < g->edges->len; i++) {
        const graph_edge *edge = &g_array_index(g->edges, graph_edge, i);
        if (sets_find(parts, edge->a) == sets_find(parts, edge->b))
            return true;
        sets_join(parts, edge->a, edge->b);
    }
    return false;
}

graph_search graph_search_new(const graph *g)
{
    graph_search search = {.order = g_new(int, g->node_count),
                           .depth = g_new(int, g->node_count),
                           .parent = g_new(int, g->node_count),
                           .edge_up = g_new0(const graph_edge *, g->node_count)};
    for (int node = 0; node < g->node_count; node++)
        search.depth[node] = search.parent[node] = -1;
    return search;
}

void graph_search_clear(graph_search *search)
{
    g_free(search->order);
    g_free(search->depth);
    g_free(search->parent);
    g_free(search->edge_up);
}

void graph_search_start(graph_search *search, int node)
{
    if (search->depth[node] >= 0)
        return;
    search->depth[node] = 0;
    search->order[search->reached++] = node;
}

void graph_search_run(graph_search *search, const graph *g)
{
    while (search->expanded < search->reached) {
        int node = search->order[search->expanded++];
        for (int i = 0; i < graph_degree(g, node); i++) {
            int next = graph_neighbour(g, node, i);
            if (search->depth[next] >= 0)
                continue;
            search->depth[next] = search->depth[node] + 1;
            search->parent[next] = node;
            search->edge_up[next] = graph_edge_at(g, node, i);
            search->order[search->reached++] = next;
        }
    }
}

int *sets_new(int count)
{
    int *sets = g_new(int, count);
    for (int member = 0; member < count; member++)
        sets[member] = member;
    return sets;
}

int sets_find(int *sets, int member)
{
    while (sets[member] != member) {
        sets[member] = sets[sets[member]]; /* halves the path */
        member = sets[member];
    }
    return member;
}

void sets_join(int *sets, int a, int b)
{
    int first = sets_find(sets, a), second = sets_find(sets, b);
    sets[MAX(first, second)] = MIN(first, second);
}

void sets_flatten(int *sets, int count)
{
    for (int member = 0; member < count; member++)
        sets[member] = sets_find(sets, member);
}
