#include "patterns/direct/tree_view.h"

forest direct_forest(const direct_call *call, const tree_family *family)
{
    tree_request request = {call->context->layout, call->chosen, call->root, true,
                            choice_value(call->chosen, "size", 0)};
    return forest_for(direct_patterns(call), family, request);
}

static branch relabeled(const forest *placed, branch each)
{
    each.rank = relabel(&placed->labels, each.rank);
    if (each.parent != NO_PARENT)
        each.parent = relabel(&placed->labels, each.parent);
    return each;
}

tree_view tree_view_of(const forest *placed, int rank)
{
    const rank_tree *tree = placed->trees;
    branch self = tree->of_rank[relabel_back(&placed->labels, rank)];
    tree_view view = {relabeled(placed, self), self.parent == NO_PARENT ? 0 : tree->of_rank[self.parent].ranks,
                      child_count(tree, self.rank)};
    view.children = NEW_ARRAY(branch, view.child_count);
    for (int i = 0; i < view.child_count; i++)
        view.children[i] = relabeled(placed, children_of(tree, self.rank)[i]);
    return view;
}
