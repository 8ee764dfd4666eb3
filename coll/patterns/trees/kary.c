/* K-ary: hosts in the machine's order form a tree in which each has at most `fan` children. With a fan of 1 it is a
 * chain, which crosses every link once, and so suits very long data in many segments. It reads `inner` too.
 *
 * Cost: log_k hosts in α, or hosts for a chain, and knβ. */
#include "patterns/trees/hosts.h"

static void grow(const tree_request *request, forest_edges *forest)
{
    const layout *where = request->where;
    int *parent = parents_inside_hosts(request), *leaders = host_leaders(where, request->root);
    hang_leaders(parent, leaders, (span){0, where->host_count}, choice_value(request->chosen, "fan", 2));
    forest->trees[0] = edges_from_parents(parent, where->ranks);
    free(leaders);
    free(parent);
}

const tree_family kary_trees = {grow, BY_SYMMETRY};
