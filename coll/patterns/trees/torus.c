/* Torus trees: 2D trees that share no link, one behind each of the root's links. It reads `inner`.
 *
 * Tree d leaves the root along dimension d, spreads from that line through the next dimensions in turn, and reaches
 * the root's own plane last, by the links that close dimension d's rings. D trees go one way round, and D the other.
 * Where a host is missing, its children hang under its parent.
 *
 * Needs: a torus.
 * Cost:  Σ extents α + nβ / 2D. */
#include "patterns/trees/hosts.h"

#include <string.h>

/* Moves `at` one hop towards the root in the tree of dimension `first`. */
static void step_back(const layout_node *torus, const int *root, int first, int way, int *at)
{
    int last = first;
    for (int i = 1; i < torus->dimensions && at[first] != root[first]; i++) {
        int d = (first + i) % torus->dimensions;
        if (at[d] != root[d])
            last = d;
    }
    at[last] = wrap(at[last] - way, torus->at[last]);
}

static void join_hosts(const tree_request *request, const torus_map *map, int dimension, int way, int *parent)
{
    const layout *where = request->where;
    int root_host = where->host[request->root];
    for (int host = where->top + 1; host < where->node_count; host++) {
        int at[MAX_TORUS_DIMENSIONS], above = -1;
        memcpy(at, where->nodes[host].at, sizeof at);
        if (host == root_host)
            continue;
        while (above < 0) {
            step_back(map->torus, where->nodes[root_host].at, dimension, way, at);
            bool is_home = memcmp(at, where->nodes[root_host].at, sizeof at) == 0;
            above = is_home ? root_host : torus_host_at(map, at);
        }
        parent[host_leader(where, host, request->root)] = host_leader(where, above, request->root);
    }
}

static void grow(const tree_request *request, forest_edges *forest)
{
    torus_map map = torus_map_new(request->where);
    int *parent = parents_inside_hosts(request);
    forest->count = 0;
    for (int d = 0; d < map.torus->dimensions; d++)
        for (int way = -1; way <= 1 && map.torus->at[d] > 1; way += 2) {
            join_hosts(request, &map, d, way, parent);
            forest->trees[forest->count++] = edges_from_parents(parent, request->where->ranks);
        }
    free(parent);
    torus_map_free(&map);
}

const tree_family torus_trees = {grow, BY_SYMMETRY};
