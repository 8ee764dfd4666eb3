/* The baselines' groups, as trees of one or two steps. A group is led by its lowest rank, or by the root if that is in
 * it. */
#include "collectives/aggregate/algorithms.h"

int group_count(int ranks, const choice *chosen)
{
    int64_t asked = choice_value(chosen, "groups", 0);
    int groups = 1;
    while ((int64_t)(groups + 1) * (groups + 1) <= ranks)
        groups++;
    return asked ? (int)LESSER(asked, ranks) : groups;
}

/* `leader` has each rank's, and is freed. */
static void add_two_steps(forest_edges *edges, int ranks, int root, int *leader)
{
    int replaced = leader[root];
    for (int rank = 0; rank < ranks; rank++)
        leader[rank] = leader[rank] == replaced ? root : leader[rank];
    edges->least_steps = 2;
    for (int rank = 0; rank < ranks; rank++)
        if (leader[rank] != rank)
            APPEND(edges->trees[0]) = (tree_edge){rank, leader[rank], .step = 1};
    for (int rank = 0; rank < ranks; rank++)
        if (leader[rank] == rank && rank != root)
            APPEND(edges->trees[0]) = (tree_edge){rank, root, .step = 2};
    free(leader);
}

static void grow_flat(const tree_request *request, forest_edges *edges) { star_trees.grow(request, edges); }

static void grow_by_host(const tree_request *request, forest_edges *edges)
{
    const layout *where = request->where;
    int *leader = NEW_ARRAY(int, where->ranks);
    for (int rank = 0; rank < where->ranks; rank++)
        leader[rank] = where->order[where->nodes[where->host[rank]].first];
    add_two_steps(edges, where->ranks, request->root, leader);
}

static void grow_balanced(const tree_request *request, forest_edges *edges)
{
    int ranks = request->where->ranks, groups = group_count(ranks, request->chosen), *leader = NEW_ARRAY(int, ranks);
    for (int group = 0, rank = 0; group < groups; group++)
        for (int first = rank; rank < first + ranks / groups + (group < ranks % groups); rank++)
            leader[rank] = first;
    add_two_steps(edges, ranks, request->root, leader);
}

/* They are regrown, so that they speak of the true ranks. */
const tree_family flat_steps = {grow_flat, BY_REGROWTH};
const tree_family host_steps = {grow_by_host, BY_REGROWTH};
const tree_family balanced_steps = {grow_balanced, BY_REGROWTH};
