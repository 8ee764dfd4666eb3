/* Binomial: in round i, each rank passes all that it has to the rank 2^i before it.
 *
 * Cost: ⌈lg p⌉ α + (p-1)nβ. */
#include "collectives/gather/algorithms.h"
#include "collectives/gather/tree.h"

void gather_binomial(schedule *s, const choice *chosen)
{
    (void)chosen;
    gather_along(s, knomial_tree(s->layout->ranks, s->call.root, 2));
}
