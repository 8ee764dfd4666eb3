/* Open MPI's ring allreduce: a reduce-scatter and an allgather round the ranks in their own order. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/openmpi/in_order.h"

typedef struct {
    place at;
    int64_t count;
} block;

/* The first blocks share the remainder. */
static block block_of(const call_shape *call, int position)
{
    int index = wrap(position, call->ranks);
    int64_t least = call->count / call->ranks, longer = call->count % call->ranks;
    return (block){place_in(OUTPUT, index * least + LESSER(index, longer)), least + (index < longer)};
}

static void go_round(in_order *p)
{
    const call_shape *call = &p->s->call;
    int ranks = call->ranks, next = wrap(p->rank + 1, ranks), previous = wrap(p->rank - 1, ranks);
    /* Each receive is posted one hop early. */
    span posted = in_order_post(p, previous, p->inbox[1], block_of(call, p->rank - 1).count);
    for (int hop = 1; hop < ranks; hop++) {
        block out = block_of(call, p->rank - hop + 1), in = block_of(call, p->rank - hop);
        in_order_send(p, next, out.at, out.count);
        span arriving = posted;
        if (hop + 1 < ranks)
            posted = in_order_post(p, previous, p->inbox[(hop + 1) % 2], block_of(call, p->rank - hop - 1).count);
        in_order_wait(p, arriving);
        in_order_local(p, REDUCE, p->inbox[hop % 2], in.at, in.count);
    }
    for (int hop = 0; hop < ranks - 1; hop++) {
        block out = block_of(call, p->rank + 1 - hop), in = block_of(call, p->rank - hop);
        posted = in_order_post(p, previous, in.at, in.count);
        in_order_send(p, next, out.at, out.count);
        in_order_wait(p, posted);
    }
}

void allreduce_openmpi_ring(schedule *s, const choice *chosen)
{
    (void)chosen;
    EACH_KEPT_RANK (rank, s) {
        in_order p = in_order_begin(s, rank, block_of(&s->call, 0).count);
        in_order_load(&p, place_in(OUTPUT, 0));
        if (s->call.ranks > 1)
            go_round(&p);
        in_order_end(&p);
    }
}
