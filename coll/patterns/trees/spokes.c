/* Spokes: on a torus, one subtree of about equal size behind each of the root's links. Blocks stream from neighbour to
 * neighbour along shortest paths, in messages of `segment` bytes.
 *
 * Needs: a torus.
 * Cost:  the torus's radius in α + (p-1)nβ / 2D. */
#include "patterns/trees/hosts.h"

#include <limits.h>
#include <string.h>

typedef struct {
    int node, leader;
    int distance, choices;
    int spoke;
} site;

typedef struct {
    const layout *where;
    const layout_node *torus, *hub;
    torus_map map;
    site *sites; /* by node */
} wheel;

/* Hosts with few ways to the root choose first, and leave it to the others to even out the spokes. */
static int nearest_first(const void *left, const void *right)
{
    const site *a = *(site *const *)left, *b = *(site *const *)right;
    if (a->distance != b->distance)
        return COMPARE(a->distance, b->distance);
    return a->choices != b->choices ? COMPARE(a->choices, b->choices) : COMPARE(a->node, b->node);
}

/* A host's links are numbered dimension by dimension, forwards and then backwards. */
static int dimension_of(int link) { return link / 2; }
static int way_of(int link) { return link % 2 ? -1 : 1; }

static int steps_to_hub(const wheel *w, const int *at, int d, int way)
{
    return wrap(way * (w->hub->at[d] - at[d]), w->torus->at[d]);
}

static bool leads_to_hub(const wheel *w, const int *at, int link)
{
    int d = dimension_of(link), steps = steps_to_hub(w, at, d, way_of(link));
    return steps > 0 && 2 * steps <= w->torus->at[d];
}

/* The first occupied host on a shortest path that leaves by `link`, and the link by which the path reaches it. */
static const site *next_site(const wheel *w, const site *from, int *link)
{
    int at[MAX_TORUS_DIMENSIONS];
    memcpy(at, w->where->nodes[from->node].at, sizeof at);
    for (;; *link = (*link + 1) % (2 * w->torus->dimensions))
        while (leads_to_hub(w, at, *link)) {
            int d = dimension_of(*link);
            at[d] = wrap(at[d] + way_of(*link), w->torus->at[d]);
            int found = torus_host_at(&w->map, at);
            if (found >= 0)
                return &w->sites[found];
        }
}

static void list_sites(wheel *w, int root, edge_list *tree)
{
    const layout *where = w->where;
    for (int first = 0, size; first < where->ranks; first += size) {
        int node = where->host[where->order[first]];
        const int *at = where->nodes[node].at;
        site each = {node, host_leader(where, node, root), .spoke = -1};
        for (int link = 0; link < 2 * w->torus->dimensions; link++)
            each.choices += leads_to_hub(w, at, link);
        for (int d = 0; d < w->torus->dimensions; d++)
            each.distance += LESSER(steps_to_hub(w, at, d, 1), steps_to_hub(w, at, d, -1));
        w->sites[node] = each;
        size = where->nodes[node].size;
        for (int i = first; i < first + size; i++)
            if (where->order[i] != each.leader)
                APPEND(*tree) = (tree_edge){where->order[i], each.leader};
    }
}

/* Joins the lightest spoke in reach, and returns the leader to send to. */
static int join_spoke(const wheel *w, site *joining, int *load, int root)
{
    int parent = root, lightest = INT_MAX;
    for (int first = 0; first < 2 * w->torus->dimensions; first++) {
        if (!leads_to_hub(w, w->where->nodes[joining->node].at, first))
            continue;
        int link = first;
        const site *next = next_site(w, joining, &link);
        int spoke = next->spoke < 0 ? link : next->spoke;
        if (load[spoke] < lightest) {
            lightest = load[spoke];
            joining->spoke = spoke;
            parent = next->leader;
        }
    }
    if (joining->spoke >= 0)
        load[joining->spoke] += w->where->nodes[joining->node].size;
    return parent;
}

static void grow(const tree_request *request, forest_edges *forest)
{
    const layout *where = request->where;
    int root = request->root, hosts = where->host_count, load[2 * MAX_TORUS_DIMENSIONS] = {0};
    wheel w = {where, layout_torus(where), &where->nodes[where->host[root]], torus_map_new(where),
               NEW_ARRAY(site, where->node_count)};
    list_sites(&w, root, forest->trees);
    site **outwards = NEW_ARRAY(site *, hosts);
    int *parent = NEW_ARRAY(int, hosts);
    for (int i = 0; i < hosts; i++)
        outwards[i] = &w.sites[where->top + 1 + i];
    qsort(outwards, hosts, sizeof *outwards, nearest_first);
    for (int i = 0; i < hosts; i++)
        parent[i] = join_spoke(&w, outwards[i], load, root);
    int64_t segment = choice_value(request->chosen, "segment", UNSEGMENTED);
    for (int i = hosts - 1; i >= 0; i--)
        if (outwards[i]->leader != root)
            APPEND(forest->trees[0]) = (tree_edge){outwards[i]->leader, parent[i], segment};
    free(parent);
    free(outwards);
    free(w.sites);
    torus_map_free(&w.map);
}

const tree_family spoke_trees = {grow, BY_SYMMETRY};
