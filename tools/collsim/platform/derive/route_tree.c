/* Units join the tree one by one. Seen from a fixed anchor a, the routes to x and y part at the distance
 * (d(a,x) + d(a,y) - d(x,y)) / 2. So x walks down from the anchor, following whichever child it parts from last, and
 * branches off where it parts from all of them. This finds the tree exactly if the routes form one. */
#include "platform/derive/route_tree.h"

#include "platform/check/connected_parts.h"
#include "platform/check/query.h"

#define SMALL_MESSAGE 1024.0 /* bytes */
#define SAME 1e-7            /* distances that differ by less than this share are equal */
#define NEAR_AN_END 0.1      /* a centre within this share of an edge's end moves to that end */

/* Keeps the work linear on a switch with thousands of hosts. Neighbours in the file are tried first. */
enum { MOST_CHILDREN_TRIED = 128, MOST_ANCHORS_TRIED = 64 };

typedef struct {
    const machine *m;
    const GArray *units;
    GArray *tree, *depths; /* each branch's distance from its anchor, along the tree */
    distance *from_anchor; /* of each unit, by its route */
    int *parts;
    GArray *hops;
} tree_builder;

static distance *depth_of(const tree_builder *b, int index) { return &g_array_index(b->depths, distance, index); }

static bool has_no_route(const tree_builder *b, int from, int to)
{
    const zone *z = host_point(b->m, from)->in;
    return z == host_point(b->m, to)->in &&
           (z->routing == ROUTING_NONE ||
            (routing_chains_routes(z->routing) && (b->parts[from] < 0 || b->parts[from] != b->parts[to])));
}

/* The mean of both ways. */
static bool measure(const tree_builder *b, int one, int other, distance *mean)
{
    int hosts[] = {g_array_index(b->units, unit, one).first_host, g_array_index(b->units, unit, other).first_host};
    *mean = (distance){0, 0};
    for (int way = 0; way < 2; way++) {
        double latency;
        if (has_no_route(b, hosts[way], hosts[!way]) || !query_route(b->m, hosts[way], hosts[!way], b->hops, &latency))
            return false;
        mean->latency += latency / 2;
        mean->cost += latency / 2;
        for (guint i = 0; i < b->hops->len; i++)
            mean->cost += SMALL_MESSAGE / g_array_index(b->hops, simgrid_hop, i).bandwidth / 2;
    }
    return true;
}

static int add_branch(tree_builder *b, int some_unit)
{
    branch added = {.parent = -1, .first_child = -1, .next_sibling = -1, .some_unit = some_unit};
    g_array_append_val(b->tree, added);
    g_array_set_size(b->depths, b->tree->len);
    return (int)b->tree->len - 1;
}

static void attach(GArray *tree, int child, int parent)
{
    branch_at(tree, child)->parent = parent;
    branch_at(tree, child)->next_sibling = branch_at(tree, parent)->first_child;
    branch_at(tree, parent)->first_child = child;
}

static void detach(GArray *tree, int child)
{
    int *link = &branch_at(tree, branch_at(tree, child)->parent)->first_child;
    while (*link != child)
        link = &branch_at(tree, *link)->next_sibling;
    *link = branch_at(tree, child)->next_sibling;
    branch_at(tree, child)->parent = branch_at(tree, child)->next_sibling = -1;
}

static distance clamped(distance d, distance least, distance most)
{
    return (distance){CLAMP(d.cost, least.cost, most.cost), CLAMP(d.latency, least.latency, most.latency)};
}

/* Puts a junction on the edge above a branch. */
static int split_edge(tree_builder *b, int below, distance depth)
{
    int above = branch_at(b->tree, below)->parent, junction = add_branch(b, branch_at(b->tree, below)->some_unit);
    *depth_of(b, junction) = clamped(depth, *depth_of(b, above), *depth_of(b, below));
    detach(b->tree, below);
    attach(b->tree, junction, above);
    attach(b->tree, below, junction);
    return junction;
}

/* Gives the child of `at` whose routes stay longest with those of unit x, if any does, and where they part. */
static int follow(const tree_builder *b, int at, int x, distance *parting)
{
    int best = -1, tried = 0;
    double enough = depth_of(b, at)->cost + SAME * b->from_anchor[x].cost;
    for (int child = branch_at(b->tree, at)->first_child; child >= 0 && tried++ < MOST_CHILDREN_TRIED;
         child = branch_at(b->tree, child)->next_sibling) {
        int y = branch_at(b->tree, child)->some_unit;
        distance between, to_x = b->from_anchor[x], to_y = b->from_anchor[y];
        if (!measure(b, x, y, &between) || (to_x.cost + to_y.cost - between.cost) / 2 <= enough)
            continue;
        *parting =
            (distance){(to_x.cost + to_y.cost - between.cost) / 2, (to_x.latency + to_y.latency - between.latency) / 2};
        enough = parting->cost;
        best = child;
    }
    return best;
}

static void insert(tree_builder *b, int x, int anchor)
{
    /* The anchor hangs from a junction at its very place, which is the root while the tree grows. */
    int at = branch_at(b->tree, anchor)->parent;
    if (at < 0) {
        at = add_branch(b, anchor);
        attach(b->tree, anchor, at);
    }
    distance parting, reach = b->from_anchor[x];
    for (int child; (child = follow(b, at, x, &parting)) >= 0 && child != anchor; at = child) {
        parting = clamped(parting, (distance){0, 0}, reach);
        if (child < (int)b->units->len || parting.cost < depth_of(b, child)->cost - SAME * reach.cost) {
            at = split_edge(b, child, parting);
            break;
        }
    }
    *depth_of(b, x) = clamped(reach, *depth_of(b, at), (distance){INFINITY, INFINITY});
    attach(b->tree, x, at);
}

static distance difference(distance a, distance b) { return (distance){a.cost - b.cost, a.latency - b.latency}; }

/* The deepest unit below a branch, or the branch itself if it is one. */
static int deepest_below(const tree_builder *b, int top)
{
    int best = -1;
    for (int at = top, next; at >= 0; at = next) {
        if (at < (int)b->units->len && (best < 0 || depth_of(b, at)->cost > depth_of(b, best)->cost))
            best = at;
        for (next = branch_at(b->tree, at)->first_child; next < 0 && at != top; at = branch_at(b->tree, at)->parent)
            next = branch_at(b->tree, at)->next_sibling;
    }
    return best;
}

/* The deepest unit ends a longest path, and the middle of that path lies on its way up. */
static int find_centre(tree_builder *b, int root)
{
    int end = deepest_below(b, root), units = (int)b->units->len;
    double bottom = depth_of(b, end)->cost, diameter = 0;
    for (int from = end, at; (at = branch_at(b->tree, from)->parent) >= 0; from = at)
        for (int other = branch_at(b->tree, at)->first_child; other >= 0;
             other = branch_at(b->tree, other)->next_sibling)
            if (other != from)
                diameter =
                    fmax(diameter, bottom + depth_of(b, deepest_below(b, other))->cost - 2 * depth_of(b, at)->cost);

    double middle = bottom - diameter / 2;
    int below = end, above = branch_at(b->tree, end)->parent;
    for (; above != root && depth_of(b, above)->cost > middle; above = branch_at(b->tree, above)->parent)
        below = above;
    distance top = *depth_of(b, above), edge = difference(*depth_of(b, below), top);
    double share = edge.cost > 0 ? CLAMP((middle - top.cost) / edge.cost, 0, 1) : 0;
    /* A root with only two children is no junction, but the anchor's own place. */
    int second = branch_at(b->tree, branch_at(b->tree, above)->first_child)->next_sibling;
    bool above_is_unit = above == root && branch_at(b->tree, second)->next_sibling < 0;
    if (below < units && above_is_unit)
        share = 0.5;
    else if (below < units || (share < NEAR_AN_END && !above_is_unit))
        return above;
    else if (above_is_unit || share > 1 - NEAR_AN_END)
        return below;
    return split_edge(b, below, (distance){top.cost + share * edge.cost, top.latency + share * edge.latency});
}

/* Turns the edges between a branch and the root round. The old root goes if it joins only two edges. */
static void reroot(GArray *tree, int centre)
{
    int child = -1, at = centre;
    distance edge = {0, 0};
    while (at >= 0) {
        int parent = branch_at(tree, at)->parent;
        distance next_edge = branch_at(tree, at)->edge;
        if (parent >= 0)
            detach(tree, at);
        int first = branch_at(tree, at)->first_child;
        if (child >= 0 && branch_at(tree, first)->next_sibling < 0 && parent < 0) {
            detach(tree, first);
            edge = (distance){edge.cost + branch_at(tree, first)->edge.cost,
                              edge.latency + branch_at(tree, first)->edge.latency};
            at = first;
        }
        if (child >= 0)
            attach(tree, at, child);
        branch_at(tree, at)->edge = edge;
        child = at;
        at = parent;
        edge = next_edge;
    }
}

GArray *route_tree_new(const machine *m, const GArray *units)
{
    g_autoptr(GArray) depths = g_array_new(false, true, sizeof(distance));
    g_autoptr(GArray) hops = g_array_new(false, false, sizeof(simgrid_hop));
    g_autoptr(GArray) anchors = g_array_new(false, false, sizeof(int));
    g_autofree distance *from_anchor = g_new0(distance, units->len);
    g_autofree int *parts = machine_connected_parts(m);
    tree_builder b = {m, units, g_array_new(false, false, sizeof(branch)), depths, from_anchor, parts, hops};
    for (int x = 0; x < (int)units->len; x++)
        add_branch(&b, x);

    for (int x = 0; x < (int)units->len; x++) {
        int anchor = -1;
        for (int i = (int)anchors->len - 1; i >= MAX(0, (int)anchors->len - MOST_ANCHORS_TRIED) && anchor < 0; i--)
            if (measure(&b, g_array_index(anchors, int, i), x, &from_anchor[x]))
                anchor = g_array_index(anchors, int, i);
        if (anchor >= 0) {
            insert(&b, x, anchor);
        } else {
            from_anchor[x] = (distance){0, 0};
            g_array_append_val(anchors, x);
        }
    }

    for (guint i = 0; i < anchors->len; i++) {
        int *anchor = &g_array_index(anchors, int, i), root = branch_at(b.tree, *anchor)->parent;
        *anchor = root < 0 ? -1 : find_centre(&b, root);
    }
    for (int at = 0; at < (int)b.tree->len; at++)
        if (branch_at(b.tree, at)->parent >= 0)
            branch_at(b.tree, at)->edge = difference(*depth_of(&b, at), *depth_of(&b, branch_at(b.tree, at)->parent));
    for (guint i = 0; i < anchors->len; i++)
        if (g_array_index(anchors, int, i) >= 0)
            reroot(b.tree, g_array_index(anchors, int, i));
    return b.tree;
}
