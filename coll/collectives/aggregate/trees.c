/* The gathers' trees (gather/tree.h) for blocks of unknown sizes, which travel with the data (relay.c). Gatherv and
 * aggregate differ only in what the root does with them. */
#include "collectives/aggregate/algorithms.h"

enum { SEGMENT_ARGUMENT = 1, DIRECT_ARGUMENT = 2 };

static gather_tree knomial_edges(const layout *where, int root, const choice *chosen, int *steps)
{
    steps[root] = 1;
    return knomial_tree(where->ranks, root, choice_number(chosen, 0));
}

static gather_tree level_edges(const layout *where, int root, const choice *chosen, int *steps)
{
    steps[root] = 1;
    return level_tree(where, root, &chosen->arguments[0], &chosen->arguments[SEGMENT_ARGUMENT]);
}

static gather_tree deadline_edges(const layout *where, int root, const choice *chosen, int *steps)
{
    steps[root] = 1;
    return deadline_tree(where, root, choice_number(chosen, 0), (int)choice_number(chosen, 1));
}

static int along(const choice *chosen, const aggregate_call *call, const block_map *blocks, tree_maker *make)
{
    coll_context *context = call->held->context;
    relay_plan plan = {call->root, make == deadline_edges ? 0 : choice_number(chosen, SEGMENT_ARGUMENT),
                       choice_number(chosen, DIRECT_ARGUMENT), blocks};
    return relay_along(rank_tree_view(rank_tree_of(context, chosen, call->root, make), context->rank), plan,
                       call->held);
}

static int gatherv_along(coll_context *context, const choice *chosen, const gatherv_call *call, tree_maker *make)
{
    bundle held = bundle_new(context, call->data, call->bytes, NULL, NULL);
    int status = along(chosen, &(aggregate_call){call->root, &held}, call->blocks, make);
    bundle_free(&held);
    return status;
}

#define BOTH_COLLECTIVES(name, make)                                                   \
    int aggregate_##name(coll_context *context, const choice *chosen, void *arguments) \
    {                                                                                  \
        (void)context;                                                                 \
        return along(chosen, arguments, NULL, make);                                   \
    }                                                                                  \
    int gatherv_##name(coll_context *context, const choice *chosen, void *arguments)   \
    {                                                                                  \
        return gatherv_along(context, chosen, arguments, make);                        \
    }

BOTH_COLLECTIVES(knomial, knomial_edges)
BOTH_COLLECTIVES(levels, level_edges)
BOTH_COLLECTIVES(deadline, deadline_edges)
