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

static void describe(outline *o, const choice *chosen)
{
    const int *order = o->layout->order;
    int ranks = o->layout->ranks;
    /* Visiting every rank in every round would cost one rank p². */
    span senders = {0, ranks};
    for (int position = 0; position < ranks; position++)
        if (order[position] == outline_only_rank(o))
            senders = (span){position + ranks - 1, position + ranks + 1};
    int first = needs_scatter(chosen->collective) ? 0 : ranks - 1;
    int end = needs_gather(chosen->collective) ? 2 * (ranks - 1) : ranks - 1;
    for (int hop = first; hop < end && !outline_too_long(o); hop++, next_round(o))
        for (int position = senders.start; position < senders.end; position++) {
            int from = order[position % ranks], to = order[(position + 1) % ranks];
            span part = owned_at(o, chosen->collective, position - hop - 1);
            if (hop < ranks - 1)
                accumulate(o, from, to, part);
            else
                hand_over(o, from, to, part);
        }
}

void run_ring(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe, 1); }

/* No message of an even call is above `segment` bytes, so that reducing one overlaps sending the next. */
void run_segmented_ring(schedule *s, const choice *chosen)
{
    int64_t part = has_block_per_rank(s->call.collective) ? s->call.count : divide_up(s->call.count, s->layout->ranks);
    run_rounds(s, chosen, describe, divide_up(part, GREATER(1, choice_value(chosen, "segment", 1) / s->call.unit)));
}
