/* Double tree: two binary trees each reduce and broadcast half of the data, pipelined. The leaves of one are the inner
 * nodes of the other, so every rank sends and receives about 2n. Both are numbered in order, which keeps rank order.
 *
 * Cost:  O(lg p) α + 2nβ + O(√(n lg p)), with the best number of segments.
 * Paper: Sanders, Speck and Träff, 2009; Träff, arXiv 2109.12626. */
#include "collectives/allreduce/algorithms.h"
#include "collectives/allreduce/tree.h"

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

void allreduce_double_tree(schedule *s, const choice *chosen)
{
    int ranks = s->layout->ranks;
    int *parents[] = {NEW_ARRAY(int, ranks), NEW_ARRAY(int, ranks)};
    for (int parity = 0; parity < 2; parity++)
        hang(parents[parity], s->call.commutative ? s->layout->order : NULL, 0, ranks, NO_PARENT, parity);
    reduce_and_broadcast(s, parents, 2, choice_number(chosen, 0));
    free(parents[0]);
    free(parents[1]);
}
