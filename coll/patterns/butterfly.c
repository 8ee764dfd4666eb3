#include "patterns/butterfly.h"

#include "patterns/round.h"

typedef struct {
    const int *order;
    peer_function *peer;
    int members, rounds, extra;
    int *block; /* the part of the data that each member reduces in the end */
} butterfly;

int nearest_first_peer(int member, int round, int members) { return (member ^ 1 << round) % members; }

static butterfly butterfly_of(const schedule *s, const int *order, peer_function *peer)
{
    butterfly b = {.order = order, .peer = peer, .members = 1};
    for (; b.members <= s->layout->ranks / 2; b.members *= 2)
        b.rounds++;
    b.extra = s->layout->ranks - b.members;
    return b;
}

static int rank_at(const butterfly *b, int position) { return b->order ? b->order[position] : position; }
static int rank_of(const butterfly *b, int member) { return rank_at(b, member + LESSER(member, b->extra)); }

static void fold_in(reduction_round *r, const butterfly *b, span data)
{
    for (int pair = 0; pair < b->extra; pair++)
        accumulate(r, rank_at(b, 2 * pair + 1), rank_at(b, 2 * pair), data);
}

static void fold_out(reduction_round *r, const butterfly *b, span data)
{
    for (int pair = 0; pair < b->extra; pair++)
        hand_over(r, rank_at(b, 2 * pair), rank_at(b, 2 * pair + 1), data);
}

static void exchange_round(reduction_round *r, const void *pattern, int index, span data, int segment)
{
    (void)segment;
    const butterfly *b = pattern;
    if (index == 0 || index > b->rounds) {
        (index == 0 ? fold_in : fold_out)(r, b, data);
        return;
    }
    r->replicated = true;
    for (int member = 0; member < b->members; member++)
        accumulate(r, rank_of(b, b->peer(member, index - 1, b->members)), rank_of(b, member), data);
}

void butterfly_exchange(schedule *s)
{
    butterfly b = butterfly_of(s, NULL, nearest_first_peer);
    pipeline(s, 1, b.rounds + 2, exchange_round, &b);
}

/* Members that will still meet get neighbouring blocks, so that every message is one run of the data. */
static void assign_blocks(butterfly *b, int member, int round, int first)
{
    if (round == b->rounds) {
        b->block[member] = first;
        return;
    }
    assign_blocks(b, member, round + 1, first);
    assign_blocks(b, b->peer(member, round, b->members), round + 1, first + (b->members >> (round + 1)));
}

static void halving_round(reduction_round *r, const void *pattern, int index, span data, int segment)
{
    (void)segment;
    const butterfly *b = pattern;
    if (index == 0 || index > 2 * b->rounds) {
        (index == 0 ? fold_in : fold_out)(r, b, data);
        return;
    }
    bool halving = index <= b->rounds;
    int round = halving ? index - 1 : 2 * b->rounds - index;
    for (int member = 0; member < b->members; member++) {
        int own = rank_of(b, member), peer = rank_of(b, b->peer(member, round, b->members));
        span kept = span_part(data, b->block[member] >> (b->rounds - 1 - round), 2 << round);
        if (halving)
            accumulate(r, peer, own, kept);
        else
            hand_over(r, own, peer, kept);
    }
}

void butterfly_halve_and_double(schedule *s, const int *order, peer_function *peer)
{
    butterfly b = butterfly_of(s, order, peer);
    b.block = NEW_ARRAY(int, b.members);
    assign_blocks(&b, 0, 0, 0);
    pipeline(s, 1, 2 * b.rounds + 2, halving_round, &b);
    free(b.block);
}
