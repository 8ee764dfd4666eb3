/* Segmented ring: the ring with no message above `segment` bytes, so that reducing one overlaps sending the next.
 *
 * Needs: a commutative operator.
 * Cost:  the ring's, with ⌈n / (p·segment)⌉ times as many messages. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/rounds/phases.h"

void allreduce_segmented_ring(schedule *s, const choice *chosen)
{
    int64_t block = divide_up(s->call.count, s->layout->ranks);
    run_ring_in_segments(s, chosen, divide_up(block, GREATER(1, choice_number(chosen, 0) / s->call.unit)));
}
