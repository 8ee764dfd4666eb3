#include "patterns/routes/pairwise.h"

/* Multiples of this share of a circle are spread most evenly, however few they are. */
static const double GOLDEN_SHARE = 0.381966;

static int greatest_common_divisor(int a, int b) { return b == 0 ? a : greatest_common_divisor(b, a % b); }

pairing pairing_of(const layout *where, const choice *chosen, int rank)
{
    pairing p = {where, where->nodes[where->host[rank]].first, 1};
    while (where->order[p.position] != rank)
        p.position++;
    if (choice_value(chosen, "shuffle", 0))
        p.stride = GREATER(1, (int)(GOLDEN_SHARE * where->ranks));
    while (greatest_common_divisor(where->ranks, p.stride) > 1)
        p.stride++;
    return p;
}

static int rank_at_distance(const pairing *p, int64_t turn)
{
    int ranks = p->where->ranks;
    return p->where->order[wrap(p->position + (int)(turn * p->stride % ranks), ranks)];
}

int pairing_receiver(const pairing *p, int turn) { return rank_at_distance(p, turn); }
int pairing_sender(const pairing *p, int turn) { return rank_at_distance(p, -turn); }
