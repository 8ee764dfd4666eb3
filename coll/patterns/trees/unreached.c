#include "patterns/trees/unreached.h"

void unreached_add(unreached *u, int host, int ranks)
{
    for (int node = host; node >= 0; node = u->where->nodes[node].parent)
        u->left[node] += ranks;
}

static void list_members(unreached *u)
{
    for (int node = 0; node < u->where->node_count; node++)
        u->members[node].count = 0;
    for (int node = 1; node < u->where->node_count; node++)
        heap_push(&u->members[u->where->nodes[node].parent], -u->left[node], node);
}

void unreached_hold_back(unreached *u, int most, int sign)
{
    const layout *where = u->where;
    for (int first = 0, host; first < where->ranks; first += where->nodes[host].size) {
        host = where->host[where->order[first]];
        unreached_add(u, host, sign * GREATER(0, where->nodes[host].size - most));
    }
    list_members(u);
}

unreached all_but_root(const layout *where, int root)
{
    int nodes = where->node_count;
    unreached u = {where, root, NEW_ARRAY(int, nodes), NEW_ARRAY(heap, nodes), NEW_ARRAY(int, nodes)};
    for (int node = where->host[root]; node >= 0; node = where->nodes[node].parent)
        u.left[node] = -1;
    for (int node = 0; node < nodes; node++) {
        u.left[node] += where->nodes[node].size;
        u.next[node] = where->nodes[node].first;
    }
    list_members(&u);
    return u;
}

/* Keys go stale as ranks are reached from inside, so they are refreshed as they come up. */
static int fullest_member(unreached *u, int group)
{
    heap *members = &u->members[group];
    while (members->at[0].key != -u->left[members->at[0].item]) {
        int stale = heap_pop(members).item;
        heap_push(members, -u->left[stale], stale);
    }
    return members->at[0].item;
}

int unreached_next_on(unreached *u, int host)
{
    u->next[host] += u->where->order[u->next[host]] == u->root;
    return u->where->order[u->next[host]];
}

int unreached_nearest_host(unreached *u, int node)
{
    while (u->left[node] == 0)
        node = u->where->nodes[node].parent;
    while (u->members[node].count > 0)
        node = fullest_member(u, node);
    return node;
}

void unreached_free(unreached *u)
{
    for (int node = 0; node < u->where->node_count; node++)
        free(u->members[node].at);
    free(u->left);
    free(u->members);
    free(u->next);
}
