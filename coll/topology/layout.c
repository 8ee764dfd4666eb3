#include "topology/layout.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint64_t key;
    int rank;
} keyed_rank;

static int by_key_then_rank(const void *left, const void *right)
{
    const keyed_rank *a = left, *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->rank, b->rank);
}

static int add_node(layout *where, int parent, link_figures uplink, const int *at)
{
    layout_node *node = &where->nodes[where->node_count];
    *node = (layout_node){.parent = parent,
                          .depth = parent < 0 ? 0 : where->nodes[parent].depth + 1,
                          .uplink = uplink,
                          .cables = 1,
                          .backbone = INFINITY};
    if (at)
        memcpy(node->at, at, sizeof node->at);
    return where->node_count++;
}

/* Parents are made before their children. Node 0 is above every group. */
static int node_of_group(layout *where, const topology *machine, int *made, int index)
{
    if (index < 0)
        return 0;
    if (!made[index]) {
        const topology_group *group = &machine->groups[index];
        made[index] = add_node(where, node_of_group(where, machine, made, group->parent), group->uplink, group->extent);
        where->nodes[made[index]].dimensions = group->dimensions;
        where->nodes[made[index]].backbone = group->backbone;
        where->nodes[made[index]].cables = group->cables;
        where->nodes[made[index]].is_meshed = group->is_meshed;
    }
    return made[index];
}

/* Sorts ranks by their host's place in the file, or with no file by their host's lowest rank. */
static bool sort_by_host(const topology *machine, const uint64_t *host_keys, keyed_rank *sorted, int ranks, reason *why)
{
    for (int rank = 0; rank < ranks; rank++)
        sorted[rank] = (keyed_rank){host_keys[rank], rank};
    if (!machine)
        qsort(sorted, ranks, sizeof *sorted, by_key_then_rank);
    for (int i = 0; i < ranks; i++) {
        uint64_t key = host_keys[sorted[i].rank];
        const topology_host *host = machine ? topology_find(machine, key) : NULL;
        if (machine && !host)
            return because(why, "the topology does not list the host of rank %d", sorted[i].rank);
        bool same_host = i > 0 && key == host_keys[sorted[i - 1].rank];
        sorted[i].key = same_host ? sorted[i - 1].key : (uint64_t)(host ? host->sequence : sorted[i].rank);
    }
    qsort(sorted, ranks, sizeof *sorted, by_key_then_rank);
    return true;
}

static void add_hosts(layout *where, const topology *machine, const uint64_t *host_keys, const keyed_rank *sorted)
{
    int *made = NEW_ARRAY(int, machine ? machine->group_count : 0);
    int node = add_node(where, -1, (link_figures){0, INFINITY}, NULL);
    for (int i = 0; i < where->ranks; i++) {
        int rank = sorted[i].rank;
        if (i == 0 || sorted[i].key != sorted[i - 1].key) {
            const topology_host *host = machine ? topology_find(machine, host_keys[rank]) : NULL;
            node = host ? add_node(where, node_of_group(where, machine, made, host->group), host->uplink, host->at)
                        : add_node(where, 0, typical_link, NULL);
            where->nodes[node].sequence = host ? host->sequence : 0;
            where->host_count++;
        }
        where->host[rank] = node;
        where->nodes[node].size++;
    }
    free(made);
}

static void measure_nodes(layout *where)
{
    layout_node *nodes = where->nodes;
    for (int i = where->node_count - 1; i > 0; i--)
        nodes[nodes[i].parent].size += nodes[i].size;
    for (int i = where->node_count - 1; i > 0; i--) {
        layout_node *parent = &nodes[nodes[i].parent];
        /* A group with one occupied member adds no level. */
        int rise = parent->size == nodes[i].size ? 0 : GREATER(parent->dimensions, 1);
        parent->level = GREATER(parent->level, nodes[i].level + rise);
        if (nodes[i].size == where->ranks && where->top == 0)
            where->top = i;
    }
}

/* Hosts that hang on a switch itself come together, after its groups. */
static void order_ranks(layout *where)
{
    layout_node *nodes = where->nodes;
    int *filled = NEW_ARRAY(int, where->node_count);
    bool *is_host = NEW_ARRAY(bool, where->node_count);
    for (int rank = 0; rank < where->ranks; rank++)
        is_host[where->host[rank]] = true;
    for (int of_hosts = 0; of_hosts <= 1; of_hosts++)
        for (int i = 1; i < where->node_count; i++)
            if (is_host[i] == of_hosts) {
                nodes[i].first = nodes[nodes[i].parent].first + filled[nodes[i].parent];
                filled[nodes[i].parent] += nodes[i].size;
            }
    free(is_host);
    for (int rank = 0; rank < where->ranks; rank++)
        where->order[nodes[where->host[rank]].first + filled[where->host[rank]]++] = rank;
    free(filled);
}

layout *layout_new(const topology *machine, const uint64_t *host_keys, int ranks, reason *why)
{
    keyed_rank *sorted = NEW_ARRAY(keyed_rank, ranks);
    layout *where = NULL;
    if (sort_by_host(machine, host_keys, sorted, ranks, why)) {
        int hosts = 1;
        for (int i = 1; i < ranks; i++)
            hosts += sorted[i].key != sorted[i - 1].key;
        where = NEW_ARRAY(layout, 1);
        *where = (layout){.ranks = ranks,
                          .host = NEW_ARRAY(int, ranks),
                          .order = NEW_ARRAY(int, ranks),
                          .nodes = NEW_ARRAY(layout_node, 1 + hosts + (machine ? machine->group_count : 0)),
                          .figures = machine ? machine->figures : typical_host,
                          .one_local_receive = true};
        add_hosts(where, machine, host_keys, sorted);
        measure_nodes(where);
        order_ranks(where);
    }
    free(sorted);
    return where;
}

void layout_free(layout *where)
{
    if (!where)
        return;
    free(where->host);
    free(where->order);
    free(where->nodes);
    free(where);
}

int layout_meeting(const layout *where, int a, int b)
{
    while (a != b)
        if (where->nodes[a].depth > where->nodes[b].depth)
            a = where->nodes[a].parent;
        else
            b = where->nodes[b].parent;
    return a;
}

link_figures layout_path(const layout *where, int from, int to)
{
    int ends[2] = {where->host[from], where->host[to]};
    if (ends[0] == ends[1])
        return where->figures.loopback;
    const layout_node *nodes = where->nodes, *meeting = &nodes[layout_meeting(where, ends[0], ends[1])];
    link_figures path = {0, INFINITY};
    for (int side = 0; side < 2; side++)
        for (const layout_node *node = &nodes[ends[side]]; node != meeting; node = &nodes[node->parent]) {
            path.latency += node->uplink.latency;
            path.bandwidth = LESSER(path.bandwidth, node->uplink.bandwidth);
        }
    if (meeting->dimensions) {
        int hops = 0;
        for (int d = 0; d < meeting->dimensions; d++) {
            int distance = abs(nodes[ends[0]].at[d] - nodes[ends[1]].at[d]);
            hops += LESSER(distance, meeting->at[d] - distance);
        }
        path.latency *= hops / 2.0;
    }
    return path;
}

const layout_node *layout_torus(const layout *where)
{
    return where->nodes[where->top].dimensions ? &where->nodes[where->top] : NULL;
}

int64_t torus_places(const layout_node *torus)
{
    uint64_t places = 1;
    for (int d = 0; d < torus->dimensions; d++)
        places *= torus->at[d];
    return (int64_t)places;
}

int64_t torus_place(const layout_node *torus, const int *at)
{
    uint64_t number = 0;
    for (int d = torus->dimensions - 1; d >= 0; d--)
        number = number * torus->at[d] + at[d];
    return (int64_t)number;
}

static void sort_torus(const layout *where, const layout_node *torus, int rotation, int *ranks)
{
    keyed_rank *sorted = NEW_ARRAY(keyed_rank, torus->size);
    for (int i = 0; i < torus->size; i++) {
        sorted[i].rank = ranks[i];
        for (int level = torus->dimensions - 1; level >= 0; level--) {
            int d = (level + rotation) % torus->dimensions;
            sorted[i].key = sorted[i].key * torus->at[d] + where->nodes[where->host[ranks[i]]].at[d];
        }
    }
    qsort(sorted, torus->size, sizeof *sorted, by_key_then_rank);
    for (int i = 0; i < torus->size; i++)
        ranks[i] = sorted[i].rank;
    free(sorted);
}

static int level_between(const layout *where, int a, int b, int rotation)
{
    const layout_node *meeting = &where->nodes[layout_meeting(where, a, b)];
    for (int level = meeting->dimensions; level > 0; level--) {
        int d = (level - 1 + rotation) % meeting->dimensions;
        if (where->nodes[a].at[d] != where->nodes[b].at[d])
            return level;
    }
    /* Hosts on one switch are as close as any can be, whatever else hangs on it. */
    bool share_switch = a != b && where->nodes[a].parent == where->nodes[b].parent;
    return share_switch ? LESSER(meeting->level, 1) : meeting->level;
}

lineup lineup_new(const layout *where, int rotation, bool rank_order)
{
    lineup row = {where->ranks, where->nodes[where->top].level + 1, NEW_ARRAY(int, where->ranks),
                  NEW_ARRAY(int, where->ranks)};
    for (int i = 0; i < row.size; i++)
        row.rank[i] = rank_order ? i : where->order[i];
    for (int i = 0; i < where->node_count && !rank_order; i++)
        if (where->nodes[i].dimensions)
            sort_torus(where, &where->nodes[i], rotation, row.rank + where->nodes[i].first);
    for (int i = 1; i < row.size; i++)
        row.split[i] = level_between(where, where->host[row.rank[i - 1]], where->host[row.rank[i]], rotation);
    return row;
}

void lineup_free(lineup *row)
{
    free(row->rank);
    free(row->split);
}
