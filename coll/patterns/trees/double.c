/* Double tree: two binary trees each carry half of the data. The leaves of one are the inner nodes of the other, so
 * that with pipelining every link carries the data once each way. Their ranks are numbered in order, which keeps rank
 * order. They choose their own roots; striped.c is the form for a collective that has one.
 *
 * Cost:  O(lg p) α + nβ + O(√(n lg p)) each way, with the best number of segments.
 * Paper: Sanders, Speck and Träff, 2009; Träff, arXiv 2109.12626. */
#include "patterns/trees/family.h"

/* Hangs positions [first, end) under `above`. Only positions of the given parity get children. */
static void hang(int *parent, const int *order, int first, int end, int above, int parity)
{
    if (first >= end)
        return;
    int middle = (first + end) / 2;
    if (end - first > 1 && middle % 2 != parity)
        middle--;
    int rank = order ? order[middle] : middle;
    parent[rank] = above;
    hang(parent, order, first, middle, rank, parity);
    hang(parent, order, middle + 1, end, rank, parity);
}

static void grow(const tree_request *request, forest_edges *forest)
{
    const layout *where = request->where;
    int *parent = NEW_ARRAY(int, where->ranks);
    forest->count = 2;
    for (int parity = 0; parity < forest->count; parity++) {
        hang(parent, request->commutative ? where->order : NULL, 0, where->ranks, NO_PARENT, parity);
        forest->trees[parity] = edges_from_parents(parent, where->ranks);
    }
    free(parent);
}

const tree_family double_trees = {grow, BY_SYMMETRY};
