#include "platform/import/roots.h"

/* The forest, with each tree hung from one of its switches with hosts. */
typedef struct {
    const graph *forest;
    const int *level;
    graph_search search;
    int *hosts_below;    /* a node's own included. Where it is 0, no route passes. */
    int *largest_branch; /* the most hosts below one child */
} counted_forest;

/* Counts the tree that was found last, whose nodes are search.order[first...]. */
static void count_hosts(counted_forest *c, int first)
{
    for (int i = c->search.reached - 1; i > first; i--) {
        int node = c->search.order[i], parent = c->search.parent[node];
        c->hosts_below[parent] += c->hosts_below[node];
        c->largest_branch[parent] = MAX(c->largest_branch[parent], c->hosts_below[node]);
    }
}

static int choose_top(const counted_forest *c, int first)
{
    int best = c->search.order[first], all_hosts = c->hosts_below[best], best_branch = c->largest_branch[best];
    for (int i = first + 1; i < c->search.reached; i++) {
        int node = c->search.order[i], branch = MAX(c->largest_branch[node], all_hosts - c->hosts_below[node]);
        bool is_better = c->level[node] != c->level[best] ? c->level[node] > c->level[best] : branch < best_branch;
        if (c->hosts_below[node] > 0 && is_better) {
            best = node;
            best_branch = branch;
        }
    }
    return best;
}

/* The one other switch that is as high as the top, if they are neighbours; else -1. */
static int find_twin(const counted_forest *c, int first, int top)
{
    int twin = -1;
    for (int i = first; i < c->search.reached; i++) {
        int node = c->search.order[i];
        if (node == top || c->hosts_below[node] == 0 || c->level[node] != c->level[top])
            continue;
        if (twin >= 0)
            return -1;
        twin = node;
    }
    return twin >= 0 && (c->search.parent[twin] == top || c->search.parent[top] == twin) ? twin : -1;
}

static int add_switch(rooted_tree *tree)
{
    rooted_switch added = {.parent = -1};
    return (int)g_array_append_val(tree->switches, added)->len - 1;
}

/* Records the tree with its edges turned towards `top`. */
static void hang_from(const counted_forest *c, int first, int top, rooted_tree *tree)
{
    const graph_search *search = &c->search;
    for (int i = first + 1; i < search->reached; i++) {
        int node = search->order[i];
        if (c->hosts_below[node] > 0)
            *rooted_at(tree, node) = (rooted_switch){search->parent[node], *search->edge_up[node]};
    }
    for (int node = top; search->parent[node] >= 0; node = search->parent[node])
        *rooted_at(tree, search->parent[node]) = (rooted_switch){node, *search->edge_up[node]};
    rooted_at(tree, top)->parent = -1;
}

/* Neither of two equals is above the other, so a new top goes in the middle of their edge. */
static int split_between(rooted_tree *tree, int top, int twin)
{
    int middle = add_switch(tree);
    rooted_switch half = {middle, rooted_at(tree, twin)->uplink};
    half.uplink.hops /= 2;
    *rooted_at(tree, top) = *rooted_at(tree, twin) = half;
    return middle;
}

static int add_tree(counted_forest *c, int start, rooted_tree *tree)
{
    int first = c->search.reached;
    graph_search_start(&c->search, start);
    graph_search_run(&c->search, c->forest);
    count_hosts(c, first);
    int top = choose_top(c, first), twin = find_twin(c, first, top);
    hang_from(c, first, top, tree);
    return twin < 0 ? top : split_between(tree, top, twin);
}

rooted_tree roots_choose(const graph *forest, const int *host_counts, const int *level)
{
    int count = forest->node_count;
    g_autofree int *hosts_below = g_memdup2(host_counts, count * sizeof(int)), *largest_branch = g_new0(int, count);
    counted_forest c = {forest, level, graph_search_new(forest), hosts_below, largest_branch};
    rooted_tree tree = {.switches = g_array_new(false, false, sizeof(rooted_switch))};
    for (int node = 0; node < count; node++)
        add_switch(&tree);

    g_autoptr(GArray) tops = g_array_new(false, false, sizeof(int));
    for (int node = 0; node < count; node++)
        if (host_counts[node] > 0 && c.search.depth[node] < 0) {
            tree.top = add_tree(&c, node, &tree);
            g_array_append_val(tops, tree.top);
        }
    graph_search_clear(&c.search);
    tree.tree_count = (int)tops->len;
    if (tree.tree_count > 1) {
        tree.top = add_switch(&tree);
        for (guint i = 0; i < tops->len; i++)
            *rooted_at(&tree, g_array_index(tops, int, i)) = (rooted_switch){tree.top, {.hops = 1}};
    }
    return tree;
}

void rooted_tree_clear(rooted_tree *tree) { g_array_unref(tree->switches); }
