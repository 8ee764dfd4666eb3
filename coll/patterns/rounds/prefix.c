#include "patterns/rounds/prefix.h"
#include "patterns/openmpi/rows.h"

#include "patterns/rounds/outline.h"

/* Where rank 0 gets nothing, values first move up one rank. Gives the first rank that takes part from then on. */
static int shift_if_exclusive(outline *o, const collective *c)
{
    if (c->origin_of(&o->s->call, 0, 0).ranks > 0)
        return 0;
    for (int rank = 1; rank < o->layout->ranks; rank++)
        hand_over(o, rank - 1, rank, WHOLE);
    next_round(o);
    return 1;
}

static void describe_doubling(outline *o, const choice *chosen)
{
    int ranks = o->layout->ranks, first = shift_if_exclusive(o, chosen->collective);
    int64_t radix = choice_value(chosen, "radix", 2);
    for (int64_t distance = 1; first + distance < ranks; distance *= radix, next_round(o))
        for (int to = first + distance; to < ranks && !outline_too_long(o); to++)
            for (int64_t from = to; from >= first && from > to - radix * distance; from -= distance)
                contribute(o, from, to, WHOLE, from);
}

static void describe_chain(outline *o, const choice *chosen)
{
    for (int rank = shift_if_exclusive(o, chosen->collective) + 1; rank < o->layout->ranks; rank++, next_round(o))
        accumulate(o, rank - 1, rank, WHOLE);
}

static void run_doubling(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe_doubling, 1); }

static void run_chain(schedule *s, const choice *chosen)
{
    run_rounds(s, chosen, describe_chain, choice_value(chosen, "segments", 1));
}

const algorithm prefix_algorithms[] = {
    {"doubling", "Each rank takes the sums that end 1, k, k², ... ranks before it",
     .parameters = {{"radix", "2", "how many sums merge in a round", .least = 2, .most = 1024}},
     .schedule = run_doubling},
    {"chain", "Each rank passes its sum to the next, in pipelined segments", .parameters = {SEGMENTS_PARAMETER("8")},
     .schedule = run_chain},
    OPENMPI_PREFIX_ROWS,
    {0}};
