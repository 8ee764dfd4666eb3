/* K-ary: hosts in the machine's order form a tree in which each has at most `fan` children. With a fan of 1 it is a
 * chain, which crosses every link once, and so suits very long data in many segments. It reads `inner` too.
 *
 * Cost: log_k hosts in α, or hosts for a chain, and knβ. */
#include "patterns/trees/hosts.h"

/* Each child gets a run of neighbouring hosts, so that most edges stay inside a group. */
static void hang(int *parent, const int *leaders, span hosts, int64_t fan)
{
    while (span_length(hosts) > 1) {
        span below = {hosts.start + 1, hosts.end};
        int64_t children = LESSER(fan, span_length(below));
        for (int64_t child = 0; child < children; child++) {
            span run = span_part(below, child, children);
            parent[leaders[run.start]] = leaders[below.start - 1];
            if (child + 1 < children)
                hang(parent, leaders, run, fan);
            else
                hosts = run; /* a loop, or a chain would overflow the stack */
        }
    }
}

static void grow(const tree_request *request, forest_edges *forest)
{
    const layout *where = request->where;
    int *parent = parents_inside_hosts(request), *leaders = host_leaders(where, request->root);
    hang(parent, leaders, (span){0, where->host_count}, choice_value(request->chosen, "fan", 2));
    forest->trees[0] = edges_from_parents(parent, where->ranks);
    free(leaders);
    free(parent);
}

const tree_family kary_trees = {grow, BY_SYMMETRY};
