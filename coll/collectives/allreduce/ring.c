/* Ring: a reduce-scatter round the ring of ranks, in the machine's order, then an allgather.
 *
 * Needs: a commutative operator.
 * Cost:  2(p-1) α + 2n(p-1)/p β. Each rank talks only to its neighbours.
 * Paper: Patarasuk and Yuan, 2009. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/round.h"

typedef struct {
    const layout *where;
    int first, count; /* the positions that send or receive a message of a kept rank */
} ring;

static void ring_round(reduction_round *r, const void *pattern, int index, span data, int segment)
{
    (void)segment;
    const ring *team = pattern;
    const int *order = team->where->order;
    int ranks = team->where->ranks;
    for (int position = team->first; position < team->first + team->count; position++) {
        span block = span_part(data, wrap(position - index, ranks), ranks);
        (index < ranks - 1 ? accumulate : hand_over)(r, order[position % ranks], order[(position + 1) % ranks], block);
    }
}

void ring_in_segments(schedule *s, int64_t segments)
{
    ring team = {s->layout, 0, s->layout->ranks};
    /* Visiting every rank in every round would cost one rank p² to build. */
    for (int position = 0; position < s->layout->ranks && s->rank_count == 1; position++)
        if (s->layout->order[position] == s->first_rank)
            team = (ring){s->layout, position + s->layout->ranks - 1, 2};
    pipeline(s, segments, 2 * (s->layout->ranks - 1), ring_round, &team);
}

void allreduce_ring(schedule *s, const choice *chosen)
{
    (void)chosen;
    ring_in_segments(s, 1);
}
