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

void hang_inside_host(const tree_request *request, int leader, int *parent)
{
    const layout *where = request->where;
    const layout_node *host = &where->nodes[where->host[leader]];
    const int *ranks = where->order + host->first;
    int64_t children = choice_value(request->chosen, "inner", DEFAULT_INNER_CHILDREN);
    int lead = 0;
    while (ranks[lead] != leader)
        lead++;
    parent[leader] = NO_PARENT;
    for (int i = 1; i < host->size; i++)
        parent[ranks[(lead + i) % host->size]] = ranks[(lead + (i - 1) / children) % host->size];
}

int *parents_inside_hosts(const tree_request *request)
{
    const layout *where = request->where;
    int *parent = NEW_ARRAY(int, where->ranks), *leaders = host_leaders(where, request->root);
    for (int i = 0; i < where->host_count; i++)
        hang_inside_host(request, leaders[i], parent);
    free(leaders);
    return parent;
}

void hang_leaders(int *parent, const int *leaders, span hosts, int64_t fan)
{
    while (span_length(hosts) > 1) {
        span below = {hosts.start + 1, hosts.end};
        int64_t children = LESSER(fan, span_length(below));
        for (int64_t child = 0; child < children; child++) {
            span run = span_part(below, child, children);
            parent[leaders[run.start]] = leaders[below.start - 1];
            if (child + 1 < children)
                hang_leaders(parent, leaders, run, fan);
            else
                hosts = run; /* a loop, or a chain would overflow the stack */
        }
    }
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
