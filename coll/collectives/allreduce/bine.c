/* Bine: Rabenseifner's phases on a butterfly whose peers lie 1, -1, 3, -5, 11, ... apart in the machine's order, a
 * third closer than 1, 2, 4, 8, 16. Swing uses the same distances.
 *
 * Needs: a commutative operator.
 * Cost:  as Rabenseifner's.
 * Paper: De Sensi et al., arXiv 2508.17311 and 2401.09356. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/rounds/butterfly.h"

static int negabinary_peer(int member, int round, int members)
{
    int distance = (int)((1 + (round % 2 ? -2 : 2) * ((int64_t)1 << round)) / 3);
    return wrap(member % 2 ? member - distance : member + distance, members);
}

static void describe(outline *o, const choice *chosen)
{
    (void)chosen;
    butterfly_halve_and_double(o, o->layout->order, negabinary_peer);
}

void allreduce_bine(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe, 1); }
