/* Striped trees: k trees of hosts each carry a k-th of the data. Every k-th host forwards in a tree, to k children, and
 * is a leaf in the others. So each link carries the data once each way, as in a chain, but paths are short. Each tree
 * has another leader in a host, so that its ranks share the messages and the arithmetic. It reads `trees` and `inner`.
 *
 * With 2 trees on hosts 0 to 6, the first is 0 → 1 → (3 → (2, 4), 5 → 6), and hosts 2, 4 and 6 forward in the second.
 *
 * Cost:  nβ + log_k hosts (α + nβ / segments).
 * Paper: Castro et al., "SplitStream", SOSP 2003; for two trees, Sanders, Speck and Träff, 2009. */
#include "patterns/trees/hosts.h"

typedef struct {
    const tree_request *request;
    int fan;
    int *parent;
    VECTOR(int) forwarders, leaves; /* their leaders, in the machine's order */
} stripe;

static int leader_in_tree(const layout *where, int usual_leader, int tree, int trees)
{
    const layout_node *host = &where->nodes[where->host[usual_leader]];
    return where->order[host->first + (int64_t)tree * host->size / trees];
}

static void choose_leaders(stripe *s, const int *usual_leaders, int tree)
{
    const layout *where = s->request->where;
    s->forwarders.count = s->leaves.count = 0;
    hang_inside_host(s->request, s->request->root, s->parent);
    for (int i = 1; i < where->host_count; i++) {
        int leader = leader_in_tree(where, usual_leaders[i], tree, s->fan);
        hang_inside_host(s->request, leader, s->parent);
        if ((i - 1) % s->fan == tree)
            APPEND(s->forwarders) = leader;
        else
            APPEND(s->leaves) = leader;
    }
}

/* Leaves take the free places in order, which keeps them near their parents. Those left over go under the last. */
static void hang_leaves(const stripe *s)
{
    int *children = NEW_ARRAY(int, s->request->where->ranks), next = 0;
    for (int i = 1; i < s->forwarders.count; i++)
        children[s->parent[s->forwarders.at[i]]]++;
    for (int i = 0; i < s->leaves.count && s->forwarders.count > 0; i++) {
        while (next + 1 < s->forwarders.count && children[s->forwarders.at[next]] >= s->fan)
            next++;
        s->parent[s->leaves.at[i]] = s->forwarders.at[next];
        children[s->forwarders.at[next]]++;
    }
    free(children);
}

static void grow(const tree_request *request, forest_edges *forest)
{
    const layout *where = request->where;
    int *usual_leaders = host_leaders(where, request->root);
    int trees = (int)LESSER(choice_value(request->chosen, "trees", 2), GREATER(where->host_count - 1, 1));
    stripe s = {request, trees, NEW_ARRAY(int, where->ranks)};
    for (forest->count = 0; forest->count < trees; forest->count++) {
        choose_leaders(&s, usual_leaders, forest->count);
        hang_leaders(s.parent, s.forwarders.at, (span){0, s.forwarders.count}, s.fan);
        if (s.forwarders.count > 0)
            s.parent[s.forwarders.at[0]] = request->root;
        hang_leaves(&s);
        forest->trees[forest->count] = edges_from_parents(s.parent, where->ranks);
    }
    free(s.forwarders.at);
    free(s.leaves.at);
    free(s.parent);
    free(usual_leaders);
}

const tree_family striped_trees = {grow, BY_SYMMETRY};
