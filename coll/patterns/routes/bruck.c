/* Bruck: a block travels the distance to its receiver digit by digit, the lowest first.
 *
 * With radix 3, a block for the rank 7 = 1 + 2·3 places on moves 1 place in the first stage and 6 in the second.
 *
 * Cost:  a stage of radix k takes α + p(k-1)/k nβ, in k-1 messages. It suits any p.
 * Paper: Bruck, Ho, Kipnis, Upfal and Weathersby, 1997. */
#include "patterns/routes/router.h"

static int holder(const router *r, int stages_done, block_ends block)
{
    int ranks = r->row.size, distance = block.to - block.from + (block.to < block.from ? ranks : 0);
    return (int)((block.from + distance % r->reach[stages_done]) % ranks);
}

static void list_held(const router *r, int stages_done, int position, block_list *held)
{
    int ranks = r->row.size;
    for (int distance = 0; distance < ranks; distance++) {
        int from = wrap(position - (int)(distance % r->reach[stages_done]), ranks);
        APPEND(*held) = (block_ends){from, (from + distance) % ranks};
    }
}

void route_by_distance(router *r, const argument *radixes)
{
    r->holder = holder;
    r->list_held = list_held;
    for (r->reach[0] = 1; r->reach[r->stages] < r->row.size; r->stages++)
        r->reach[r->stages + 1] = r->reach[r->stages] * argument_item(radixes, r->stages);
}
