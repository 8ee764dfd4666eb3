/* Circulant: a reduce-scatter with skips ⌈p/2⌉, ⌈p/4⌉, ... 1, then the same backwards as an allgather.
 *
 * With 5 ranks the skips are 3, 2, 1: rank r passes blocks r+3 and r+4 to rank r+3, block r+2 to r+2, and r+1 to r+1.
 *
 * Needs: a commutative operator.
 * Cost:  2⌈lg p⌉ α + 2n(p-1)/p β, for any p.
 * Paper: Träff, doi 10.34726/10760. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/round.h"

static void circulant_round(reduction_round *r, const void *pattern, int index, span data, int segment)
{
    (void)segment;
    const layout *where = r->s->layout;
    int ranks = where->ranks, halvings = *(const int *)pattern;
    bool reducing = index < halvings;
    int held = divide_up(ranks, (int64_t)1 << (reducing ? index : 2 * halvings - 1 - index));
    int skip = divide_up(held, 2);
    for (int keeper = 0; keeper < ranks; keeper++) {
        int end = keeper + held - skip, other = where->order[wrap(keeper - skip, ranks)];
        span runs[] = {span_parts(data, keeper, LESSER(end, ranks), ranks),
                       span_parts(data, 0, GREATER(end - ranks, 0), ranks)};
        for (int run = 0; run < COUNT_OF(runs); run++)
            if (reducing)
                accumulate(r, other, where->order[keeper], runs[run]);
            else
                hand_over(r, where->order[keeper], other, runs[run]);
    }
}

void allreduce_circulant(schedule *s, const choice *chosen)
{
    (void)chosen;
    int halvings = 0;
    while ((int64_t)1 << halvings < s->layout->ranks)
        halvings++;
    pipeline(s, 1, 2 * halvings, circulant_round, &halvings);
}
