/* Circulant: a reduce-scatter with skips ⌈p/2⌉, ⌈p/4⌉, ... 1, then the same backwards as an allgather.
 *
 * With 5 ranks the skips are 3, 2, 1: rank r passes blocks r+3 and r+4 to rank r+3, block r+2 to r+2, and r+1 to r+1.
 *
 * Needs: a commutative operator.
 * Cost:  ⌈lg p⌉ α + n(p-1)/p β for each phase, for any p.
 * Paper: Träff, doi 10.34726/10760. */
#include "patterns/rounds/phases.h"

/* Before it, each rank answers for ⌈p / 2^halving⌉ blocks from its own on. After it, for half of them. */
static void halve(outline *o, int halving, bool reducing)
{
    const int *order = o->layout->order;
    int ranks = o->layout->ranks, held = divide_up(ranks, (int64_t)1 << halving), skip = divide_up(held, 2);
    for (int keeper = 0; keeper < ranks; keeper++) {
        int end = keeper + held - skip, other = order[wrap(keeper - skip, ranks)];
        span runs[] = {span_parts(WHOLE, keeper, LESSER(end, ranks), ranks), span_parts(WHOLE, 0, end - ranks, ranks)};
        for (int run = 0; run < (end > ranks ? 2 : 1); run++)
            if (reducing)
                accumulate(o, other, order[keeper], runs[run]);
            else
                hand_over(o, order[keeper], other, runs[run]);
    }
    next_round(o);
}

static void describe(outline *o, const choice *chosen)
{
    int halvings = 0;
    while ((int64_t)1 << halvings < o->layout->ranks)
        halvings++;
    outline_set_order(o, o->layout->order);
    for (int halving = 0; halving < halvings && needs_scatter(chosen->collective); halving++)
        halve(o, halving, true);
    for (int halving = halvings - 1; halving >= 0 && needs_gather(chosen->collective); halving--)
        halve(o, halving, false);
}

void run_circulant(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe, 1); }
