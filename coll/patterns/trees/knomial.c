/* K-nomial: in round i, k-1 ranks pass all that they have to the rank up to k^i before them. `radix` is k, and without
 * it the tree is binomial. A star is the tree of radix p. Subtrees hold consecutive ranks, counted from the root.
 *
 * Cost: ⌈log_k p⌉ rounds, and the root's overhead for (k-1)⌈log_k p⌉ messages. */
#include "patterns/trees/family.h"

static void add_edges(edge_list *edges, int ranks, int root, int64_t radix)
{
    for (int64_t reach = 1; reach < ranks; reach *= radix)
        for (int64_t child = reach; child < ranks; child += reach) {
            int64_t parent = child - child % (reach * radix);
            if (parent != child)
                APPEND(*edges) = (tree_edge){(root + child) % ranks, (root + parent) % ranks};
        }
}

static void grow_knomial(const tree_request *request, forest_edges *forest)
{
    add_edges(forest->trees, request->where->ranks, request->root, choice_value(request->chosen, "radix", 2));
}

static void grow_star(const tree_request *request, forest_edges *forest)
{
    add_edges(forest->trees, request->where->ranks, request->root, request->where->ranks);
}

const tree_family knomial_trees = {grow_knomial, BY_ROTATION};
const tree_family star_trees = {grow_star, BY_ROTATION};
