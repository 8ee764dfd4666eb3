/* Recursive doubling: in round i, ranks 2^i apart swap all their data.
 *
 * Cost:  ⌊lg p⌋ (α + nβ), and two more rounds off powers of two.
 * Paper: Thakur, Rabenseifner and Gropp, 2005. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/butterfly.h"

void allreduce_recursive_doubling(schedule *s, const choice *chosen)
{
    (void)chosen;
    butterfly_exchange(s);
}
