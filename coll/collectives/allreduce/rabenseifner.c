/* Rabenseifner: a reduce-scatter by recursive halving, then an allgather by recursive doubling.
 *
 * Cost:  2⌊lg p⌋ α + 2nβ, and 2(α + nβ) more off powers of two.
 * Paper: Rabenseifner, 2004. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/rounds/butterfly.h"

static void describe(outline *o, const choice *chosen)
{
    (void)chosen;
    butterfly_halve_and_double(o, NULL, nearest_first_peer);
}

void allreduce_rabenseifner(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe, 1); }
