/* Open MPI's scans and exclusive scans. */
#include "patterns/openmpi/in_order.h"
#include "patterns/openmpi/rows.h"

static const place RESULT = {.buffer = OUTPUT}, PASSED_ON = {.buffer = WORK};

/* Gives whether the result holds a value yet: an exclusive scan's does not. */
static bool load(in_order *p)
{
    const call_shape *call = &p->s->call;
    bool inclusive = call->collective->origin_of(call, 0, 0).ranks > 0;
    in_order_load(p, PASSED_ON);
    if (inclusive)
        in_order_load(p, RESULT);
    return inclusive;
}

void run_openmpi_prefix_chain(schedule *s, const choice *chosen)
{
    (void)chosen;
    int64_t count = s->call.count;
    EACH_KEPT_RANK (rank, s) {
        in_order p = in_order_begin(s, rank, count);
        bool inclusive = load(&p), is_last = rank + 1 == s->call.ranks;
        place arrived = inclusive ? p.inbox[0] : RESULT, sum = inclusive ? RESULT : PASSED_ON;
        if (rank > 0)
            in_order_receive(&p, rank - 1, arrived, count);
        if (rank > 0 && (inclusive || !is_last))
            in_order_local(&p, REDUCE, arrived, sum, count);
        if (!is_last)
            in_order_send(&p, rank + 1, sum, count);
        in_order_end(&p);
    }
}

/* Ranks 1, 2, 4, ... apart swap the sums of their groups. What comes from below also goes into the result. */
void run_openmpi_prefix_doubling(schedule *s, const choice *chosen)
{
    (void)chosen;
    int64_t count = s->call.count;
    EACH_KEPT_RANK (rank, s) {
        in_order p = in_order_begin(s, rank, count);
        bool has_result = load(&p);
        place group = PASSED_ON, arrived = p.inbox[0];
        for (int64_t distance = 1; distance < s->call.ranks; distance *= 2) {
            int peer = (int)(rank ^ distance);
            if (peer >= s->call.ranks)
                continue;
            span posted = in_order_post(&p, peer, arrived, count);
            in_order_send(&p, peer, group, count);
            in_order_wait(&p, posted);
            if (peer < rank) {
                in_order_local(&p, has_result ? REDUCE : COPY, arrived, RESULT, count);
                in_order_local(&p, REDUCE, arrived, group, count);
                has_result = true;
            } else {
                in_order_local(&p, REDUCE, group, arrived, count);
                place freed = group;
                group = arrived;
                arrived = freed;
            }
        }
        in_order_end(&p);
    }
}
