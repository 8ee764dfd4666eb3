/* Ripple: the reverse of a broadcast that spreads outwards from the root. Every rank that has been reached keeps
 * sending, each time into the nearest group with ranks left, and there to the member with the most left.
 *
 * The top of the tree lies on the root's host, and a path crosses each level about once. That beats `deadline` where
 * a message costs the ranks much more than its latency. `gap` is as it is there.
 *
 * A large subtree's message takes longer. With `weight` above 0, the tree is grown again, charging that percentage of
 * the time that the first tree's subtrees would take on the wire. With `pack`, subtrees then move whole onto hosts, so
 * that fewer messages leave them.
 *
 * Cost: that of the best tree on one host, plus one latency for each level. */
#include "base/heap.h"
#include "patterns/trees/timing.h"

typedef struct {
    const layout *where;
    int root;
    int *left;     /* by node: ranks not yet reached */
    heap *members; /* by group: its members, the one with the most left first */
    int *next;     /* by host: the position of its next rank */
} unreached;

static unreached all_but_root(const layout *where, int root)
{
    int nodes = where->node_count;
    unreached u = {where, root, NEW_ARRAY(int, nodes), NEW_ARRAY(heap, nodes), NEW_ARRAY(int, nodes)};
    for (int node = where->host[root]; node >= 0; node = where->nodes[node].parent)
        u.left[node] = -1;
    for (int node = 0; node < nodes; node++) {
        u.left[node] += where->nodes[node].size;
        u.next[node] = where->nodes[node].first;
        if (node > 0)
            heap_push(&u.members[where->nodes[node].parent], -u.left[node], node);
    }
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

static int next_on(unreached *u, int host)
{
    u->next[host] += u->where->order[u->next[host]] == u->root;
    return u->where->order[u->next[host]];
}

static int nearest_host(unreached *u, int node)
{
    while (u->left[node] == 0)
        node = u->where->nodes[node].parent;
    while (u->members[node].count > 0)
        node = fullest_member(u, node);
    return node;
}

static void reserve(unreached *u, int host, int ranks)
{
    for (int node = host; node >= 0; node = u->where->nodes[node].parent)
        u->left[node] -= ranks;
}

static void unreached_free(unreached *u)
{
    for (int node = 0; node < u->where->node_count; node++)
        free(u->members[node].at);
    free(u->left);
    free(u->members);
    free(u->next);
}

/* `forwarded` has, for each edge, how many blocks beside the child's own to charge for. */
static void spread(const tree_request *request, const double *forwarded, edge_list *tree)
{
    const layout *where = request->where;
    double gap = message_gap(request);
    unreached u = all_but_root(where, request->root);
    /* Senders wait by when their next message would arrive, so that a far one does not take what a near one can. */
    double *free_at = NEW_ARRAY(double, where->ranks);
    heap senders = {0};
    heap_push(&senders, 0, request->root);
    for (int edge = tree->count - 1; edge >= 0;) {
        heap_entry first = heap_pop(&senders);
        int parent = first.item, host = nearest_host(&u, where->host[parent]), child = next_on(&u, host);
        double arrival = free_at[parent] + message_time(where, child, parent, request->bytes);
        if (arrival <= first.key) {
            reserve(&u, host, 1);
            u.next[host]++;
            free_at[parent] += gap;
            free_at[child] = arrival + forwarded[edge] * request->bytes / layout_path(where, child, parent).bandwidth;
            heap_push(&senders, free_at[child], child);
            tree->at[edge--] = (tree_edge){child, parent};
        }
        heap_push(&senders, arrival, parent);
    }
    unreached_free(&u);
    free(free_at);
    free(senders.at);
}

/* By rank: the size of its subtree. */
static int *subtree_sizes(const edge_list *tree)
{
    int *size = NEW_ARRAY(int, tree->count + 1);
    for (int edge = 0; edge < tree->count; edge++)
        size[tree->at[edge].parent] += ++size[tree->at[edge].child];
    return size;
}

/* The nearest host with room for `size` ranks, and of those the fullest; or -1. */
static int host_with_room(const unreached *u, int near, int size)
{
    const layout *where = u->where;
    int best = -1, best_depth = -1;
    for (int host = 0; host < where->node_count; host++) {
        if (u->members[host].count > 0 || u->left[host] < size)
            continue;
        int depth = where->nodes[layout_meeting(where, host, near)].depth;
        if (depth > best_depth || (depth == best_depth && u->left[host] < u->left[best])) {
            best = host;
            best_depth = depth;
        }
    }
    return best;
}

/* Keeps the tree's shape and seats it anew, the largest subtree first, each whole on one host if one has room. */
static void pack(const layout *where, int root, edge_list *tree)
{
    unreached u = all_but_root(where, root);
    int *size = subtree_sizes(tree), *seat = NEW_ARRAY(int, where->ranks);
    bool *packed = NEW_ARRAY(bool, where->ranks);
    heap largest = {0};
    for (int edge = 0; edge < tree->count; edge++)
        heap_push(&largest, -size[tree->at[edge].child], edge);
    seat[root] = root;
    while (largest.count > 0) {
        tree_edge *edge = &tree->at[heap_pop(&largest).item];
        int child = edge->child, host = where->host[seat[edge->parent]];
        if (!packed[edge->parent]) {
            int roomy = host_with_room(&u, host, size[child]);
            packed[child] = roomy >= 0;
            host = roomy >= 0 ? roomy : nearest_host(&u, host);
            reserve(&u, host, roomy >= 0 ? size[child] : 1);
        }
        packed[child] |= packed[edge->parent];
        seat[child] = next_on(&u, host);
        u.next[host]++;
        *edge = (tree_edge){seat[child], seat[edge->parent]};
    }
    unreached_free(&u);
    free(size);
    free(seat);
    free(packed);
    free(largest.at);
}

static void grow(const tree_request *request, forest_edges *forest)
{
    int edges = request->where->ranks - 1;
    double weight = choice_value(request->chosen, "weight", 0) / 100.0, *forwarded = NEW_ARRAY(double, edges);
    edge_list *tree = forest->trees;
    *tree = (edge_list){NEW_ARRAY(tree_edge, edges), edges, edges};
    spread(request, forwarded, tree);
    if (weight > 0) {
        int *size = subtree_sizes(tree);
        for (int edge = 0; edge < edges; edge++)
            forwarded[edge] = (size[tree->at[edge].child] - 1) * weight;
        spread(request, forwarded, tree);
        free(size);
    }
    if (choice_value(request->chosen, "pack", 0))
        pack(request->where, request->root, tree);
    free(forwarded);
}

const tree_family ripple_trees = {grow, BY_SYMMETRY, .depends_on_size = true};
