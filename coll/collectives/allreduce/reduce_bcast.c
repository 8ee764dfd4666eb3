/* Reduce, then broadcast: up a binomial tree to rank 0, and down it again.
 *
 * Cost: 2⌈lg p⌉ (α + nβ), with only 2(p-1) messages. */
#include "collectives/allreduce/algorithms.h"
#include "collectives/allreduce/tree.h"

void allreduce_reduce_bcast(schedule *s, const choice *chosen)
{
    (void)chosen;
    int *parent = NEW_ARRAY(int, s->layout->ranks);
    for (int rank = 0; rank < s->layout->ranks; rank++)
        parent[rank] = rank == 0 ? NO_PARENT : rank & (rank - 1);
    reduce_and_broadcast(s, &parent, 1, 1);
    free(parent);
}
