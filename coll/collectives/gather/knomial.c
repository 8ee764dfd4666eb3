/* K-nomial: the binomial tree with k-1 senders to each receiver in each round.
 *
 * Cost: ⌈log_k p⌉ α + (p-1)nβ, and the root's overhead for (k-1)⌈log_k p⌉ messages. */
#include "collectives/gather/algorithms.h"
#include "collectives/gather/tree.h"

gather_tree knomial_tree(int ranks, int root, int64_t radix)
{
    gather_tree tree = {0};
    for (int64_t reach = 1; reach < ranks; reach *= radix)
        for (int64_t child = reach; child < ranks; child += reach) {
            int64_t parent = child - child % (reach * radix);
            if (parent != child)
                APPEND(tree) = (tree_edge){(root + child) % ranks, (root + parent) % ranks, UNSEGMENTED};
        }
    return tree;
}

void gather_knomial(schedule *s, const choice *chosen)
{
    gather_along(s, knomial_tree(s->layout->ranks, s->call.root, choice_number(chosen, 0)));
}
