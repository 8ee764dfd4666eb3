/* Circulant: a reduce-scatter with skips ⌈p/2⌉, ⌈p/4⌉, ... 1, then the same backwards as an allgather.
 *
 * With 5 ranks the skips are 3, 2, 1: rank r passes blocks r+3 and r+4 to rank r+3, block r+2 to r+2, and r+1 to r+1.
 * With a `radix` k the skips are ⌈p/k⌉, ⌈p/k²⌉, ..., and a round has k-1 peers, at the multiples of its skip.
 *
 * Needs: a commutative operator.
 * Cost:  ⌈log_k p⌉ α + n(p-1)/p β for each phase, for any p.
 * Paper: Träff, doi 10.34726/10760. */
#include "patterns/rounds/phases.h"

enum { MOST_ROUNDS = 32 };

/* The blocks of `count` positions from `first` on, round the ring. */
static void pass_blocks(outline *o, int from, int to, int first, int count)
{
    int ranks = o->layout->ranks, end = first + count;
    contribute(o, from, to, span_parts(WHOLE, first, LESSER(end, ranks), ranks), from);
    if (end > ranks)
        contribute(o, from, to, span_parts(WHOLE, 0, end - ranks, ranks), from);
}

/* Before a round that reduces, each rank answers for `held` blocks from its own on. After it, for `skip` of them. */
static void describe_round(outline *o, int held, int skip, bool reducing)
{
    const int *order = o->layout->order;
    int ranks = o->layout->ranks;
    for (int distance = skip; distance < held && !outline_too_long(o); distance += skip)
        for (int keeper = 0; keeper < ranks; keeper++) {
            int own = order[keeper], other = order[wrap(keeper - distance, ranks)];
            int count = LESSER(skip, held - distance);
            pass_blocks(o, reducing ? other : own, reducing ? own : other, keeper, count);
            if (reducing && distance == skip)
                pass_blocks(o, own, own, keeper, count);
        }
    next_round(o);
}

static void describe(outline *o, const choice *chosen)
{
    int held[MOST_ROUNDS] = {o->layout->ranks}, rounds = 0;
    for (; held[rounds] > 1; rounds++)
        held[rounds + 1] = (int)divide_up(held[rounds], choice_value(chosen, "radix", 2));
    outline_set_order(o, o->layout->order);
    for (int round = 0; round < rounds && needs_scatter(chosen->collective); round++)
        describe_round(o, held[round], held[round + 1], true);
    for (int round = rounds - 1; round >= 0 && needs_gather(chosen->collective); round--)
        describe_round(o, held[round], held[round + 1], false);
}

void run_circulant(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe, 1); }
