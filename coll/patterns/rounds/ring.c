/* Ring: a reduce-scatter round the ring of ranks, in the machine's order, then an allgather.
 *
 * Needs: a commutative operator.
 * Cost:  (p-1) α + n(p-1)/p β for each phase. Each rank talks only to its neighbours.
 * Paper: Patarasuk and Yuan, 2009. */
#include "patterns/rounds/phases.h"

/* The part that the rank at this position owns between the phases. Blocks stay where the user has them. */
static span owned_at(const outline *o, const collective *c, int position)
{
    int ranks = o->layout->ranks;
    int part = has_block_per_rank(c) ? o->layout->order[wrap(position, ranks)] : wrap(position + 1, ranks);
    return span_part(WHOLE, part, ranks);
}

static void pass_on(outline *o, const collective *c, int hop, int position)
{
    int ranks = o->layout->ranks;
    int from = o->layout->order[wrap(position, ranks)], to = o->layout->order[wrap(position + 1, ranks)];
    span part = owned_at(o, c, position - hop - 1);
    if (hop < ranks - 1)
        accumulate(o, from, to, part);
    else
        hand_over(o, from, to, part);
}

/* Visiting every rank in every round would cost p², even for one rank's steps or for one element. So it follows only
 * the parts that pass the one kept rank, or else those that are not empty. */
static void describe(outline *o, const choice *chosen)
{
    const collective *c = chosen->collective;
    int ranks = o->layout->ranks, kept = ALL_RANKS;
    VECTOR(int) starts = {0};
    for (int position = 0; position < ranks; position++) {
        kept = o->layout->order[position] == outline_only_rank(o) ? position : kept;
        if (!outline_leaves_out(o, owned_at(o, c, position - 1)))
            APPEND(starts) = position;
    }
    int first = needs_scatter(c) ? 0 : ranks - 1, end = needs_gather(c) ? 2 * (ranks - 1) : ranks - 1;
    for (int hop = first; hop < end && !outline_too_long(o); hop++, next_round(o))
        for (int i = 0; i < (kept == ALL_RANKS ? starts.count : 2); i++)
            pass_on(o, c, hop, kept == ALL_RANKS ? starts.at[i] + hop : kept - 1 + i);
    free(starts.at);
}

void run_ring(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe, 1); }

/* No message of an even call is above `segment` bytes, so that reducing one overlaps sending the next. */
void run_segmented_ring(schedule *s, const choice *chosen)
{
    int64_t part = has_block_per_rank(s->call.collective) ? s->call.count : divide_up(s->call.count, s->layout->ranks);
    run_rounds(s, chosen, describe, divide_up(part, GREATER(1, choice_value(chosen, "segment", 1) / s->call.unit)));
}
