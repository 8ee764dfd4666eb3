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

/* Prefix sums among `count` ranks that lie `stride` apart, from `first` on. It may take several rounds. */
static void double_among(outline *o, int first, int count, int stride, int64_t radix)
{
    for (int64_t distance = 1; distance < count; distance *= radix, next_round(o))
        for (int64_t to = distance; to < count && !outline_too_long(o); to++)
            for (int64_t from = to; from >= 0 && from > to - radix * distance; from -= distance)
                contribute(o, first + from * stride, first + to * stride, WHOLE, from);
}

static void describe_doubling(outline *o, const choice *chosen)
{
    int first = shift_if_exclusive(o, chosen->collective);
    double_among(o, first, o->layout->ranks - first, 1, choice_value(chosen, "radix", 2));
}

/* Blocks start at the multiples of `block`, as hosts do, even if rank 0 takes no part. */
static void describe_blocks(outline *o, const choice *chosen)
{
    int ranks = o->layout->ranks, first = shift_if_exclusive(o, chosen->collective);
    int block = (int)choice_value(chosen, "block", 2);
    for (int last = block - 1; last < ranks; last += block)
        for (int from = GREATER(first, last + 1 - block); from <= last; from++)
            contribute(o, from, last, WHOLE, from);
    next_round(o);
    double_among(o, block - 1, ranks / block, block, choice_value(chosen, "radix", 2));
    for (int start = block; start < ranks; start += block)
        accumulate(o, start - 1, start, WHOLE);
    next_round(o);
    for (int start = 0, round = o->round; start < ranks; start += block) {
        int from = GREATER(first, start);
        o->round = round;
        double_among(o, from, LESSER(start + block - 1, ranks) - from, 1, 2);
    }
}

static void describe_chain(outline *o, const choice *chosen)
{
    for (int rank = shift_if_exclusive(o, chosen->collective) + 1; rank < o->layout->ranks; rank++, next_round(o))
        accumulate(o, rank - 1, rank, WHOLE);
}

static int64_t segments_of(const choice *chosen) { return choice_value(chosen, "segments", 1); }

static void run_doubling(schedule *s, const choice *chosen)
{
    run_rounds(s, chosen, describe_doubling, segments_of(chosen));
}

static void run_blocks(schedule *s, const choice *chosen)
{
    run_rounds(s, chosen, describe_blocks, segments_of(chosen));
}

static void run_chain(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe_chain, segments_of(chosen)); }

#define SUMS_PARAMETER {"radix", "2", "how many sums merge in a round", .least = 2, .most = 1024}

const algorithm prefix_algorithms[] = {
    {"doubling", "Each rank takes the sums that end 1, k, k², ... ranks before it",
     .parameters = {SUMS_PARAMETER, SEGMENTS_PARAMETER("1"), IN_FLIGHT_PARAMETER}, .schedule = run_doubling},
    {"blocks", "Only the last rank of each block doubles, and the rest follow from it",
     .parameters = {{"block", "4", "how many consecutive ranks a block has; best those of a host", .least = 2,
                     .most = 1 << 20},
                    SUMS_PARAMETER,
                    SEGMENTS_PARAMETER("1"),
                    IN_FLIGHT_PARAMETER},
     .schedule = run_blocks},
    {"chain", "Each rank passes its sum to the next, in pipelined segments",
     .parameters = {SEGMENTS_PARAMETER("8"), IN_FLIGHT_PARAMETER}, .schedule = run_chain},
    OPENMPI_PREFIX_ROWS,
    {0}};
