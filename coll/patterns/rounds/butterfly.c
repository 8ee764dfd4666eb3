#include "patterns/rounds/butterfly.h"

typedef struct {
    const int *order;
    peer_function *peer;
    int members, rounds, extra;
    int *block; /* the part of the data that each member reduces in the end */
} butterfly;

int nearest_first_peer(int member, int round, int members) { return (member ^ 1 << round) % members; }

static butterfly butterfly_of(int ranks, const int *order, peer_function *peer)
{
    butterfly b = {.order = order, .peer = peer, .members = 1};
    for (; b.members <= ranks / 2; b.members *= 2)
        b.rounds++;
    b.extra = ranks - b.members;
    return b;
}

static int rank_at(const butterfly *b, int position) { return b->order ? b->order[position] : position; }
static int rank_of(const butterfly *b, int member) { return rank_at(b, member + LESSER(member, b->extra)); }
static int peer_of(const butterfly *b, int member, int round) { return rank_of(b, b->peer(member, round, b->members)); }

static void fold_in(outline *o, const butterfly *b)
{
    for (int pair = 0; pair < b->extra; pair++)
        accumulate(o, rank_at(b, 2 * pair + 1), rank_at(b, 2 * pair), WHOLE);
    next_round(o);
}

static void fold_out(outline *o, const butterfly *b)
{
    for (int pair = 0; pair < b->extra; pair++)
        hand_over(o, rank_at(b, 2 * pair), rank_at(b, 2 * pair + 1), WHOLE);
    next_round(o);
}

static void describe_doubling(outline *o, const choice *chosen)
{
    (void)chosen;
    butterfly b = butterfly_of(o->layout->ranks, NULL, nearest_first_peer);
    fold_in(o, &b);
    for (int round = 0; round < b.rounds; round++, next_round(o)) {
        o->replicated = true;
        for (int member = 0; member < b.members; member++)
            accumulate(o, peer_of(&b, member, round), rank_of(&b, member), WHOLE);
    }
    fold_out(o, &b);
}

void run_recursive_doubling(schedule *s, const choice *chosen) { run_rounds(s, chosen, describe_doubling, 1); }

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

static span kept_after(const butterfly *b, int member, int round)
{
    return span_part(WHOLE, b->block[member] >> (b->rounds - 1 - round), 2 << round);
}

void butterfly_halve_and_double(outline *o, const int *order, peer_function *peer)
{
    butterfly b = butterfly_of(o->layout->ranks, order, peer);
    b.block = NEW_ARRAY(int, b.members);
    assign_blocks(&b, 0, 0, 0);
    fold_in(o, &b);
    for (int round = 0; round < b.rounds; round++, next_round(o))
        for (int member = 0; member < b.members; member++)
            accumulate(o, peer_of(&b, member, round), rank_of(&b, member), kept_after(&b, member, round));
    for (int round = b.rounds - 1; round >= 0; round--, next_round(o))
        for (int member = 0; member < b.members; member++)
            hand_over(o, rank_of(&b, member), peer_of(&b, member, round), kept_after(&b, member, round));
    fold_out(o, &b);
    free(b.block);
}
