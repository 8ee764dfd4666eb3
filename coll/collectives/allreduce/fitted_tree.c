/* Fitted tree: a pipelined reduce and broadcast on a tree of hosts that is grown to fit unequal links.
 *
 * Hosts join from the widest link to the narrowest, each under the host that gives the earliest finish, counting the
 * latency from the root and the load on every link on the way. The two hosts at the centre are twin roots. A host's
 * ranks hang under its lowest one, so one flow each way crosses a slow link.
 *
 * Needs: a commutative operator.
 * Cost:  about the tree's diameter in α, and nβ for each edge on the busiest link. Growing it takes hosts² time. */
#include "collectives/allreduce/algorithms.h"
#include "collectives/allreduce/tree.h"

#include <math.h>

enum { CHILDREN_IN_HOST = 4 };

typedef struct {
    int leader;
    double bandwidth; /* of the narrowest link on the way to the machine's top */
    double latency;   /* to the top */
    double arrival;   /* of a segment from the tree's root */
} member;

typedef struct {
    const layout *where;
    double bytes, segment_bytes;
    VECTOR(member) hosts;
    int *edges_on_uplink;
    int *parent;
} growth;

static int widest_first(const void *left, const void *right)
{
    const member *a = left, *b = right;
    if (a->bandwidth != b->bandwidth)
        return COMPARE(b->bandwidth, a->bandwidth);
    return a->latency != b->latency ? COMPARE(a->latency, b->latency) : COMPARE(a->leader, b->leader);
}

static void list_hosts(growth *g)
{
    const layout *where = g->where;
    for (int first = 0, size; first < where->ranks; first += size) {
        const int *ranks = where->order + first;
        size = where->nodes[where->host[ranks[0]]].size;
        for (int i = 0; i < size; i++)
            g->parent[ranks[i]] = i == 0 ? NO_PARENT : ranks[(i - 1) / CHILDREN_IN_HOST];
        member host = {ranks[0], INFINITY, 0, 0};
        for (int node = where->host[ranks[0]]; node != where->top; node = where->nodes[node].parent) {
            host.bandwidth = LESSER(host.bandwidth, where->nodes[node].uplink.bandwidth);
            host.latency += where->nodes[node].uplink.latency;
        }
        APPEND(g->hosts) = host;
    }
    if (g->hosts.count > 1)
        qsort(g->hosts.at, g->hosts.count, sizeof *g->hosts.at, widest_first);
}

static double hop_time(const growth *g, int from, int to)
{
    link_figures path = layout_path(g->where, from, to);
    const host_figures *figures = &g->where->figures;
    return figures->send_overhead + path.latency + g->segment_bytes / path.bandwidth + figures->receive_overhead;
}

/* How long the busiest link between two ranks would work with one more edge. `added` is 1 to take that edge. */
static double load_links(growth *g, int from, int to, int added)
{
    const layout *where = g->where;
    int ends[] = {where->host[from], where->host[to]}, meeting = layout_meeting(where, ends[0], ends[1]);
    double busiest = 0;
    for (int side = 0; side < 2; side++)
        for (int node = ends[side]; node != meeting; node = where->nodes[node].parent) {
            int edges = g->edges_on_uplink[node];
            busiest = fmax(busiest, (edges + 1) * g->bytes / where->nodes[node].uplink.bandwidth +
                                        edges * where->figures.send_overhead * g->bytes / g->segment_bytes);
            g->edges_on_uplink[node] += added;
        }
    return busiest;
}

static void grow(growth *g)
{
    double busiest = 0;
    for (int i = 1; i < g->hosts.count; i++) {
        member *joining = &g->hosts.at[i];
        double earliest = INFINITY;
        for (int j = 0; j < i; j++) {
            const member *above = &g->hosts.at[j];
            double arrival = above->arrival + hop_time(g, above->leader, joining->leader);
            double finish = arrival + fmax(busiest, load_links(g, above->leader, joining->leader, 0));
            if (finish < earliest || j == 0) {
                earliest = finish;
                joining->arrival = arrival;
                g->parent[joining->leader] = above->leader;
            }
        }
        busiest = fmax(busiest, load_links(g, g->parent[joining->leader], joining->leader, 1));
    }
}

/* Turns the edges above `rank` round, so that it is the root. */
static void reroot(int *parent, int rank)
{
    for (int below = NO_PARENT, above; rank != NO_PARENT; below = rank, rank = above) {
        above = parent[rank];
        parent[rank] = below;
    }
}

static double time_to_root(const growth *g, int rank)
{
    double time = 0;
    for (; g->parent[rank] != NO_PARENT; rank = g->parent[rank])
        time += hop_time(g, rank, g->parent[rank]);
    return time;
}

static int farthest_from_root(const growth *g, double *distance)
{
    int farthest = g->hosts.at[0].leader;
    *distance = 0;
    for (int i = 0; i < g->hosts.count; i++) {
        double time = time_to_root(g, g->hosts.at[i].leader);
        if (time > *distance) {
            *distance = time;
            farthest = g->hosts.at[i].leader;
        }
    }
    return farthest;
}

static void root_at_central_edge(growth *g)
{
    double diameter;
    reroot(g->parent, farthest_from_root(g, &diameter));
    int rank = farthest_from_root(g, &diameter);
    if (g->parent[rank] == NO_PARENT)
        return;
    while (time_to_root(g, g->parent[rank]) > diameter / 2)
        rank = g->parent[rank];
    int twin = g->parent[rank];
    reroot(g->parent, twin);
    g->parent[twin] = rank;
}

void allreduce_fitted_tree(schedule *s, const choice *chosen)
{
    int64_t segments = choice_number(chosen, 0);
    double bytes = (double)s->call.count * s->call.unit;
    growth g = {s->layout, bytes, bytes / segments, .edges_on_uplink = NEW_ARRAY(int, s->layout->node_count),
                .parent = NEW_ARRAY(int, s->layout->ranks)};
    list_hosts(&g);
    if (g.hosts.count > 1) {
        grow(&g);
        root_at_central_edge(&g);
    }
    reduce_and_broadcast(s, &g.parent, 1, segments);
    free(g.hosts.at);
    free(g.edges_on_uplink);
    free(g.parent);
}
