#include "platform/import/meshes.h"

/* Two edges of a spanning forest are in one mesh if they lie on a cycle that some other edge closes. Each is named by
 * its lower node. */
static int *find_meshes(const graph *g, const graph_search *forest)
{
    int *meshes = sets_new(g->node_count);
    for (guint i = 0; i < g->edges->len; i++) {
        const graph_edge *edge = &g_array_index(g->edges, graph_edge, i);
        int a = edge->a, b = edge->b, first = forest->depth[a] >= forest->depth[b] ? a : b;
        while (a != b) {
            int *deeper = forest->depth[a] >= forest->depth[b] ? &a : &b;
            sets_join(meshes, first, *deeper);
            *deeper = forest->parent[*deeper];
        }
    }
    sets_flatten(meshes, g->node_count);
    return meshes;
}

static int mesh_of(const graph_edge *edge, const graph_search *forest, const int *meshes)
{
    return meshes[forest->depth[edge->a] >= forest->depth[edge->b] ? edge->a : edge->b];
}

/* An edge for each member, which is its end `a`. */
static GArray *spokes_of(const GArray *mesh_edges)
{
    g_autoptr(GHashTable) spoke_of_member = g_hash_table_new(NULL, NULL);
    GArray *spokes = g_array_new(false, false, sizeof(graph_edge));
    for (guint i = 0; i < 2 * mesh_edges->len; i++) {
        const graph_edge *edge = &g_array_index(mesh_edges, graph_edge, i / 2);
        int member = i % 2 ? edge->b : edge->a;
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(spoke_of_member, GINT_TO_POINTER(member)));
        if (!number) {
            number = g_array_append_val(spokes, ((graph_edge){.a = member}))->len;
            g_hash_table_insert(spoke_of_member, GINT_TO_POINTER(member), GUINT_TO_POINTER(number));
        }
        g_array_index(spokes, graph_edge, number - 1).rate += edge->rate;
        g_array_index(spokes, graph_edge, number - 1).cables += edge->cables;
    }
    return spokes;
}

static int member_at(const GArray *spokes, guint i) { return g_array_index(spokes, graph_edge, i).a; }

static graph_search distances_from(const graph *g, int node)
{
    graph_search search = graph_search_new(g);
    graph_search_start(&search, node);
    graph_search_run(&search, g);
    return search;
}

static void join_to_member(const graph *g, GArray *spokes, int centre)
{
    g_auto(graph_search) search = distances_from(g, centre);
    for (guint i = 0; i < spokes->len; i++) {
        graph_edge *spoke = &g_array_index(spokes, graph_edge, i);
        spoke->b = centre;
        spoke->hops = search.depth[spoke->a];
    }
}

static void join_to_new_node(const graph *g, GArray *spokes, int centre)
{
    for (guint i = 0; i < spokes->len; i++) {
        graph_edge *spoke = &g_array_index(spokes, graph_edge, i);
        g_auto(graph_search) search = distances_from(g, spoke->a);
        double hops = 0;
        for (guint j = 0; j < spokes->len; j++)
            hops += search.depth[member_at(spokes, j)];
        spoke->b = centre;
        spoke->hops = hops / (spokes->len - 1) / 2;
    }
}

/* `levels` has an entry for each node so far. */
static void append_star(const graph *g, const GArray *mesh_edges, GArray *levels, GArray *edges)
{
    g_autoptr(GArray) spokes = spokes_of(mesh_edges);
    int highest = member_at(spokes, 0), top_level = -1, equals = 0;
    for (guint i = 0; i < spokes->len; i++) {
        int level = g_array_index(levels, int, member_at(spokes, i));
        if (level > top_level) {
            highest = member_at(spokes, i);
            top_level = level;
            equals = 0;
        }
        equals += level == top_level;
    }
    if (equals == 1) {
        join_to_member(g, spokes, highest);
    } else {
        join_to_new_node(g, spokes, (int)levels->len);
        g_array_append_val(levels, top_level);
    }
    g_array_append_vals(edges, spokes->data, spokes->len);
}

graph *meshes_to_stars(const graph *g, GArray *levels, int *mesh_count)
{
    g_auto(graph_search) forest = graph_search_new(g);
    for (int node = 0; node < g->node_count; node++) {
        graph_search_start(&forest, node);
        graph_search_run(&forest, g);
    }
    g_autofree int *meshes = find_meshes(g, &forest);
    g_autoptr(GPtrArray) edges_by_mesh = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int mesh = 0; mesh < g->node_count; mesh++)
        g_ptr_array_add(edges_by_mesh, g_array_new(false, false, sizeof(graph_edge)));
    for (guint i = 0; i < g->edges->len; i++) {
        const graph_edge *edge = &g_array_index(g->edges, graph_edge, i);
        g_array_append_vals(edges_by_mesh->pdata[mesh_of(edge, &forest, meshes)], edge, 1);
    }

    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(graph_edge));
    *mesh_count = 0;
    for (int mesh = 0; mesh < g->node_count; mesh++) {
        const GArray *mesh_edges = edges_by_mesh->pdata[mesh];
        if (mesh_edges->len > 1) {
            append_star(g, mesh_edges, levels, edges);
            ++*mesh_count;
        } else {
            g_array_append_vals(edges, mesh_edges->data, mesh_edges->len);
        }
    }
    return graph_new((int)levels->len, edges, NULL);
}
