#include "patterns/trees/hosts.h"

enum { DEFAULT_INNER_CHILDREN = 4 };

int host_leader(const layout *where, int host, int root)
{
    return host == where->host[root] ? root : where->order[where->nodes[host].first];
}

int *host_leaders(const layout *where, int root)
{
    int *leaders = NEW_ARRAY(int, where->host_count);
    for (int i = 0, host = where->host[root]; i < where->host_count; i++) {
        leaders[i] = host_leader(where, host, root);
        host = where->host[where->order[(where->nodes[host].first + where->nodes[host].size) % where->ranks]];
    }
    return leaders;
}

int *parents_inside_hosts(const tree_request *request)
{
    const layout *where = request->where;
    int64_t children = choice_value(request->chosen, "inner", DEFAULT_INNER_CHILDREN);
    int *parent = NEW_ARRAY(int, where->ranks);
    for (int first = 0, size; first < where->ranks; first += size) {
        const int *ranks = where->order + first;
        int host = where->host[ranks[0]], lead = 0;
        size = where->nodes[host].size;
        while (ranks[lead] != host_leader(where, host, request->root))
            lead++;
        parent[ranks[lead]] = NO_PARENT;
        for (int i = 1; i < size; i++)
            parent[ranks[(lead + i) % size]] = ranks[(lead + (i - 1) / children) % size];
    }
    return parent;
}

typedef struct torus_site {
    int64_t place;
    int node;
} torus_site;

static int by_place(const void *left, const void *right)
{
    const torus_site *a = left, *b = right;
    return COMPARE(a->place, b->place);
}

torus_map torus_map_new(const layout *where)
{
    torus_map map = {layout_torus(where), 0, NEW_ARRAY(torus_site, where->host_count)};
    for (int node = where->top + 1; node < where->node_count; node++)
        map.sites[map.count++] = (torus_site){torus_place(map.torus, where->nodes[node].at), node};
    qsort(map.sites, map.count, sizeof *map.sites, by_place);
    return map;
}

int torus_host_at(const torus_map *map, const int *at)
{
    torus_site wanted = {torus_place(map->torus, at)};
    const torus_site *found = bsearch(&wanted, map->sites, map->count, sizeof wanted, by_place);
    return found ? found->node : -1;
}

void torus_map_free(torus_map *map) { free(map->sites); }
