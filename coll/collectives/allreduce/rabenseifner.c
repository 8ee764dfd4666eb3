/* Rabenseifner: a reduce-scatter by recursive halving, then an allgather by recursive doubling.
 *
 * Cost:  2⌊lg p⌋ α + 2nβ, and 2(α + nβ) more off powers of two.
 * Paper: Rabenseifner, 2004. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/butterfly.h"

void allreduce_rabenseifner(schedule *s, const choice *chosen)
{
    (void)chosen;
    butterfly_halve_and_double(s, NULL, nearest_first_peer);
}
