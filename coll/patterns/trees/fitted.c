/* Fitted tree: a tree of hosts that is grown to fit unequal links. It reads `inner` and `segments`.
 *
 * Hosts join from the widest link to the narrowest, each under the host that gives the earliest finish, counting the
 * latency from the root and the load on every link on the way. If the collective has no root, the two hosts at the
 * centre become twin roots.
 *
 * Cost: about the tree's height in α, and nβ for each edge on the busiest link. Growing it takes hosts² time. */
#include "patterns/trees/hosts.h"
#include "patterns/trees/timing.h"

#include <math.h>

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
    bool has_root;        /* so data flows one way, and a link's two directions count apart */
    int *edges_on_uplink; /* by node and direction */
    int *parent;
} growth;

static int widest_first(const void *left, const void *right)
{
    const member *a = left, *b = right;
    if (a->bandwidth != b->bandwidth)
        return COMPARE(b->bandwidth, a->bandwidth);
    return a->latency != b->latency ? COMPARE(a->latency, b->latency) : COMPARE(a->leader, b->leader);
}

static void list_hosts(growth *g, int root)
{
    const layout *where = g->where;
    int *leaders = host_leaders(where, root);
    for (int i = 0; i < where->host_count; i++) {
        member host = {leaders[i], INFINITY, 0, 0};
        for (int node = where->host[leaders[i]]; node != where->top; node = where->nodes[node].parent) {
            host.bandwidth = LESSER(host.bandwidth, where->nodes[node].uplink.bandwidth);
            host.latency += where->nodes[node].uplink.latency;
        }
        APPEND(g->hosts) = host;
    }
    free(leaders);
    if (g->hosts.count > 1)
        qsort(g->hosts.at + g->has_root, g->hosts.count - g->has_root, sizeof *g->hosts.at, widest_first);
}

static double hop_time(const growth *g, int from, int to) { return message_time(g->where, from, to, g->segment_bytes); }

/* How long the busiest link between two ranks would work with one more edge. `added` is 1 to take that edge. */
static double load_links(growth *g, int from, int to, int added)
{
    const layout *where = g->where;
    int ends[] = {where->host[from], where->host[to]}, meeting = layout_meeting(where, ends[0], ends[1]);
    double busiest = 0;
    for (int side = 0; side < 2; side++)
        for (int node = ends[side]; node != meeting; node = where->nodes[node].parent) {
            int *count = &g->edges_on_uplink[2 * node + (g->has_root ? side : 0)], edges = *count;
            busiest = fmax(busiest, (edges + 1) * g->bytes / where->nodes[node].uplink.bandwidth +
                                        edges * where->figures.send_overhead * g->bytes / g->segment_bytes);
            *count += added;
        }
    return busiest;
}

static void join_hosts(growth *g)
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
    int farthest = g->hosts.at[0].leader; /* NOLINT(clang-analyzer-core.NullDereference): a layout has a host */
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

/* Makes one end of the central edge the root, and gives the other. */
static int root_at_central_edge(growth *g)
{
    double diameter;
    reroot(g->parent, farthest_from_root(g, &diameter));
    int rank = farthest_from_root(g, &diameter);
    if (g->parent[rank] == NO_PARENT)
        return NO_PARENT;
    while (time_to_root(g, g->parent[rank]) > diameter / 2)
        rank = g->parent[rank];
    reroot(g->parent, g->parent[rank]);
    return rank;
}

static void grow(const tree_request *request, forest_edges *forest)
{
    const layout *where = request->where;
    double bytes = GREATER(request->bytes, 1);
    growth g = {where,
                bytes,
                bytes / choice_value(request->chosen, "segments", 1),
                .has_root = request->chosen->collective->has_root,
                .edges_on_uplink = NEW_ARRAY(int, 2 * where->node_count),
                .parent = parents_inside_hosts(request)};
    list_hosts(&g, request->root);
    join_hosts(&g);
    int twin = g.has_root ? NO_PARENT : root_at_central_edge(&g);
    tree_edge between_twins = {twin};
    forest->twin_roots = twin != NO_PARENT;
    if (forest->twin_roots) {
        between_twins.parent = g.parent[twin];
        g.parent[twin] = NO_PARENT;
    }
    forest->trees[0] = edges_from_parents(g.parent, where->ranks);
    if (forest->twin_roots)
        APPEND(forest->trees[0]) = between_twins;
    free(g.hosts.at);
    free(g.edges_on_uplink);
    free(g.parent);
}

const tree_family fitted_trees = {grow, BY_SYMMETRY, .depends_on_size = true};
