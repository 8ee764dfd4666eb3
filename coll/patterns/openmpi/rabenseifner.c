/* Open MPI's form of Rabenseifner's reduction: recursive halving among a power of two of members, and then doubling
 * towards all ranks or towards the root. The first ranks pair up to make one member each. Such a pair swaps halves, and
 * the odd rank then hands its reduced half to the even one. */
#include "patterns/openmpi/in_order.h"
#include "patterns/openmpi/rows.h"

enum { NO_MEMBER = -1 };

typedef struct {
    in_order steps;
    place sums;
    int rounds, pairs;
    int member;
    int first_members_rank; /* 0, until an odd root takes that place */
} halving;

static int member_of(const halving *h, int rank)
{
    return rank >= 2 * h->pairs ? rank - h->pairs : rank % 2 == 0 ? rank / 2 : NO_MEMBER;
}

static int rank_of(const halving *h, int member)
{
    return member == 0 ? h->first_members_rank : member + LESSER(member, h->pairs);
}

static span half_of(span whole, bool upper)
{
    int64_t middle = whole.start + span_length(whole) / 2;
    return upper ? (span){middle, whole.end} : (span){whole.start, middle};
}

static span kept_after(const halving *h, int member, int rounds)
{
    span kept = {0, h->steps.s->call.count};
    for (int round = 0; round < rounds; round++)
        kept = half_of(kept, member >> round & 1);
    return kept;
}

static void give(halving *h, int to, span part)
{
    in_order_send(&h->steps, to, place_after(h->sums, part.start), span_length(part));
}

static void take(halving *h, int from, span part)
{
    in_order_receive(&h->steps, from, place_after(h->sums, part.start), span_length(part));
}

static void swap(halving *h, int peer, span given, place target, int64_t taken)
{
    span posted = in_order_post(&h->steps, peer, target, taken);
    give(h, peer, given);
    in_order_wait(&h->steps, posted);
}

static void halve(halving *h, int peer, span whole, bool keeps_upper)
{
    span kept = half_of(whole, keeps_upper);
    swap(h, peer, half_of(whole, !keeps_upper), h->steps.inbox[0], span_length(kept));
    in_order_local(&h->steps, REDUCE, h->steps.inbox[0], place_after(h->sums, kept.start), span_length(kept));
}

static void reduce_and_scatter(halving *h)
{
    int rank = h->steps.rank;
    span whole = kept_after(h, 0, 0);
    if (rank < 2 * h->pairs) {
        halve(h, rank ^ 1, whole, rank % 2);
        (rank % 2 ? give : take)(h, rank ^ 1, half_of(whole, true));
    }
    for (int round = 0; h->member != NO_MEMBER && round < h->rounds; round++)
        halve(h, rank_of(h, h->member ^ 1 << round), kept_after(h, h->member, round), h->member >> round & 1);
}

static void gather_everywhere(halving *h)
{
    int rank = h->steps.rank;
    for (int round = h->rounds; h->member != NO_MEMBER && round > 0; round--) {
        int peer = h->member ^ 1 << (round - 1);
        span theirs = kept_after(h, peer, round);
        swap(h, rank_of(h, peer), kept_after(h, h->member, round), place_after(h->sums, theirs.start),
             span_length(theirs));
    }
    if (rank < 2 * h->pairs)
        (rank % 2 ? take : give)(h, rank ^ 1, kept_after(h, 0, 0));
}

static void replace_first_member(halving *h, int root)
{
    h->first_members_rank = root;
    if (h->steps.rank == root) {
        take(h, 0, kept_after(h, 0, h->rounds));
        h->member = 0;
    } else if (h->member == 0) {
        give(h, root, kept_after(h, 0, h->rounds));
        h->member = NO_MEMBER;
    }
}

static void gather_at(halving *h, int root)
{
    if (member_of(h, root) == NO_MEMBER)
        replace_first_member(h, root);
    int top = GREATER(0, member_of(h, root));
    for (int round = h->rounds; h->member != NO_MEMBER && round > 0; round--) {
        int distance = 1 << (round - 1), peer = h->member ^ distance;
        if ((h->member ^ top) & distance) {
            give(h, rank_of(h, peer), kept_after(h, h->member, round));
            return;
        }
        take(h, rank_of(h, peer), kept_after(h, peer, round));
    }
}

void run_openmpi_rabenseifner(schedule *s, const choice *chosen)
{
    const call_shape *call = &s->call;
    int rounds = 0;
    while (call->ranks >> (rounds + 1))
        rounds++;
    EACH_KEPT_RANK (rank, s) {
        halving h = {.steps = in_order_begin(s, rank, divide_up(call->count, 2)),
                     .sums = place_in(call_output_blocks(call, rank) ? OUTPUT : WORK, 0),
                     .rounds = rounds,
                     .pairs = call->ranks - (1 << rounds)};
        h.member = member_of(&h, rank);
        in_order_load(&h.steps, h.sums);
        reduce_and_scatter(&h);
        if (chosen->collective->has_root)
            gather_at(&h, call->root);
        else
            gather_everywhere(&h);
        in_order_end(&h.steps);
    }
}
