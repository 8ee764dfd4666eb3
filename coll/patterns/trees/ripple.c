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
 * Where every message is as long as the root's, as in a broadcast, each also waits its turn on the links that it
 * crosses. Those are then what limits a host, so only `senders` of its ranks are reached before all hosts are; 0 means
 * all.
 *
 * Cost: that of the best tree on one host, plus one latency for each level. */
#include "patterns/trees/timing.h"
#include "patterns/trees/unreached.h"

/* When each node's uplink is next free, in either direction. */
typedef struct {
    double outwards, inwards;
} link_times;

/* How long a message that is ready at `start` waits for the links on its way. If it is `sent`, it takes them. */
static double wait_for_links(const tree_request *request, link_times *links, const int ends[2], double start, bool sent)
{
    const layout *where = request->where;
    int meeting = layout_meeting(where, ends[0], ends[1]);
    double wait = 0;
    for (int side = 0; side < 2; side++)
        for (int node = ends[side]; node != meeting; node = where->nodes[node].parent) {
            double *free_at = side == 0 ? &links[node].outwards : &links[node].inwards;
            wait = GREATER(wait, *free_at - start);
            if (sent)
                *free_at = GREATER(*free_at, start) + request->bytes / where->nodes[node].uplink.bandwidth;
        }
    return wait;
}

typedef struct {
    const tree_request *request;
    unreached u;
    const double *forwarded; /* for each edge, how many blocks beside the child's own to charge for */
    double *free_at;         /* by rank */
    link_times *links;       /* by node; NULL if messages differ in length */
    heap senders; /* by when their next message would arrive, so that a far one does not take what a near one can */
    edge_list *tree;
    int next_edge; /* they are filled from the last */
} spreading;

static void reach_all_left(spreading *s)
{
    const layout *where = s->request->where;
    double gap = message_gap(s->request), bytes = (double)s->request->bytes;
    while (s->u.left[where->top] > 0) {
        heap_entry first = heap_pop(&s->senders);
        int parent = first.item, host = unreached_nearest_host(&s->u, where->host[parent]),
            child = unreached_next_on(&s->u, host);
        const int ends[] = {where->host[parent], host};
        double start = s->free_at[parent], arrival = start + message_time(where, child, parent, bytes);
        arrival += s->links ? wait_for_links(s->request, s->links, ends, start, false) : 0;
        if (arrival <= first.key) {
            if (s->links)
                wait_for_links(s->request, s->links, ends, start, true);
            unreached_add(&s->u, host, -1);
            unreached_take_next_on(&s->u, host);
            s->free_at[parent] += gap;
            s->free_at[child] =
                arrival + s->forwarded[s->next_edge] * bytes / layout_path(where, child, parent).bandwidth;
            heap_push(&s->senders, s->free_at[child], child);
            s->tree->at[s->next_edge--] = (tree_edge){child, parent};
        }
        heap_push(&s->senders, arrival, parent);
    }
}

static void spread(const tree_request *request, const double *forwarded, edge_list *tree)
{
    const layout *where = request->where;
    bool shares_links = choice_argument(request->chosen, "senders") != NULL && !layout_torus(where);
    int senders = (int)choice_value(request->chosen, "senders", 0);
    spreading s = {request,
                   all_but_root(where, request->root),
                   forwarded,
                   NEW_ARRAY(double, where->ranks),
                   shares_links ? NEW_ARRAY(link_times, where->node_count) : NULL,
                   .tree = tree,
                   .next_edge = tree->count - 1};
    heap_push(&s.senders, 0, request->root);
    if (senders > 0) {
        unreached_hold_back(&s.u, senders, -1);
        reach_all_left(&s);
        unreached_hold_back(&s.u, senders, +1);
        /* Their keys are of far messages, and their next ones are near. */
        int reached = s.senders.count;
        s.senders.count = 0;
        for (int i = 0; i < reached; i++) /* a push moves no entry past its own place */
            heap_push(&s.senders, s.free_at[s.senders.at[i].item], s.senders.at[i].item);
    }
    reach_all_left(&s);
    unreached_free(&s.u);
    free(s.free_at);
    free(s.links);
    free(s.senders.at);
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
            host = roomy >= 0 ? roomy : unreached_nearest_host(&u, host);
            unreached_add(&u, host, roomy >= 0 ? -size[child] : -1);
        }
        packed[child] |= packed[edge->parent];
        seat[child] = unreached_take_next_on(&u, host);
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
