/* Linear: every rank sends its block straight to the root.
 *
 * Cost: α + (p-1)nβ, and the root's overhead for p-1 messages. */
#include "collectives/gather/algorithms.h"
#include "collectives/gather/tree.h"

void gather_linear(schedule *s, const choice *chosen)
{
    (void)chosen;
    gather_along(s, knomial_tree(s->layout->ranks, s->call.root, s->layout->ranks));
}
