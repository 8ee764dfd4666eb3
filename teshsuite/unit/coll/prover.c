/* The prover rejects broken schedules: hand-made ones with each kind of fault, and right ones damaged at random. */
#include "schedule/prover.h"
#include "collectives/allreduce/allreduce.h"
#include "collectives/catalog.h"
#include "machines.h"
#include "patterns/rounds/round.h"
#include "testing.h"

enum { COUNT = 4096, RANKS = 3 };
static const span everything = {0, COUNT};

static layout *one_host(int ranks)
{
    reason why;
    return layout_new(NULL, (uint64_t[64]){0}, ranks, &why);
}

static void expect_rejected(void (*build)(schedule *), bool commutative, const char *words)
{
    layout *where = one_host(RANKS);
    schedule *s =
        schedule_new(where, (call_shape){&allreduce_collective, 0, COUNT, 8, 0, commutative, false}, ALL_RANKS);
    build(s);
    reason why = {""};
    assert_int_equal(schedule_prove(s, &why), words == NULL);
    require_words(why.text, words ? words : "");
    schedule_free(s);
    layout_free(where);
}

/* Each rank reduces the values of the given ranks, in that order. */
static void all_reduce(schedule *s, const int orders[RANKS][RANKS + 1])
{
    for (int rank = 0; rank < RANKS; rank++) {
        round_builder r = {s, COUNT, rank, OUTPUT};
        for (int to = 0; to < RANKS; to++)
            for (int i = 0; i <= RANKS && orders[to][i] >= 0; i++)
                if (rank == to || rank == orders[to][i])
                    round_add(&r, orders[to][i], to, everything, i, true);
        round_close(&r);
        round_free(&r);
    }
}

static void hand_over(schedule *s, int from, int to, span data)
{
    schedule_send(s, from, to, place_in(INPUT, data.start), span_length(data));
    schedule_receive(s, to, from, place_in(OUTPUT, data.start), span_length(data));
}

static void right(schedule *s) { all_reduce(s, (const int[][4]){{0, 1, 2, -1}, {0, 1, 2, -1}, {0, 1, 2, -1}}); }
static void one_missing(schedule *s) { all_reduce(s, (const int[][4]){{0, 1, 2, -1}, {0, 1, -1}, {0, 1, 2, -1}}); }
static void one_twice(schedule *s) { all_reduce(s, (const int[][4]){{0, 1, 2, 2}, {0, 1, 2, 2}, {0, 1, 2, 2}}); }
static void reversed(schedule *s) { all_reduce(s, (const int[][4]){{2, 1, 0, -1}, {2, 1, 0, -1}, {2, 1, 0, -1}}); }
static void rotated(schedule *s) { all_reduce(s, (const int[][4]){{0, 1, 2, -1}, {1, 2, 0, -1}, {2, 0, 1, -1}}); }

static void wrong_sums_are_rejected(void **state)
{
    (void)state;
    expect_rejected(right, false, NULL);
    expect_rejected(one_missing, true, "each contribution once");
    expect_rejected(one_twice, true, "each contribution once");
    expect_rejected(reversed, true, NULL);
    expect_rejected(reversed, false, "rank order");
    expect_rejected(rotated, true, "bracket");
}

static void never_received(schedule *s) { schedule_send(s, 0, 1, place_in(INPUT, 0), 1); }
static void never_sent(schedule *s) { schedule_receive(s, 1, 0, place_in(OUTPUT, 0), 1); }

static void unequal_lengths(schedule *s)
{
    never_received(s);
    schedule_receive(s, 1, 0, place_in(OUTPUT, 0), 2);
}

/* Both must finish sending before they can receive into the same place, which only buffering would allow. */
static void head_on(schedule *s)
{
    for (int rank = 0; rank < 2; rank++) {
        schedule_send(s, rank, 1 - rank, place_in(OUTPUT, 0), 1);
        schedule_receive(s, rank, 1 - rank, place_in(OUTPUT, 0), 1);
    }
}

static void overrun(schedule *s) { schedule_local(s, 0, COPY, place_in(INPUT, 0), place_in(OUTPUT, 1), COUNT); }

static void forget_waits(schedule *s)
{
    for (int rank = 0; rank < s->rank_count; rank++)
        for (int i = 0; i < s->ranks[rank].steps.count; i++) {
            s->ranks[rank].steps.at[i].waits = 0;
            s->ranks[rank].steps.at[i].waiters = -1;
        }
}

static void three_in_flight(schedule *s)
{
    for (int i = 0; i < 3; i++)
        hand_over(s, 0, 1, (span){i, i + 1});
    forget_waits(s);
}

static void two_large_from_own_host(schedule *s)
{
    hand_over(s, 0, 2, span_part(everything, 0, 2));
    hand_over(s, 1, 2, span_part(everything, 1, 2));
    forget_waits(s);
}

static void wrong_messages_are_rejected(void **state)
{
    (void)state;
    expect_rejected(never_received, true, "never receives");
    expect_rejected(never_sent, true, "never sends");
    expect_rejected(unequal_lengths, true, "length");
    expect_rejected(head_on, true, "cycle");
    expect_rejected(overrun, true, "outside");
    expect_rejected(three_in_flight, true, "does not wait");
    expect_rejected(two_large_from_own_host, true, "does not wait");
}

static void damage(dice *d, schedule *s)
{
    rank_steps *own = &s->ranks[roll(d, 0, s->rank_count - 1)];
    step *victim = &own->steps.at[roll(d, 0, own->steps.count - 1)];
    int how = roll(d, 0, 3);
    if (how == 0 && victim->waiters >= 0) {
        own->steps.at[own->links.at[victim->waiters].step].waits--;
        victim->waiters = own->links.at[victim->waiters].next;
    } else if (how == 1 && victim->kind == REDUCE) {
        victim->kind = COPY;
    } else if (how == 2) {
        victim->source.offset++;
        victim->target.offset++;
    } else {
        victim->count--;
    }
}

static void any_damage_is_noticed(void **state)
{
    (void)state;
    dice d = {3};
    const char *const names[][2] = {
        {"allreduce", "ring"},  {"allreduce", "rabenseifner"}, {"allreduce", "mixed:plan=s2-x"},
        {"gather", "binomial"}, {"gather", "levels"},          {"scatter", "knomial"},
        {"reduce", "binomial"}, {"bcast", "knomial"},          {"allgather", "ring"},
        {"scan", "chain"}};
    for (int trial = 0; trial < 500; trial++) {
        const collective *which = catalog_find(names[trial % COUNT_OF(names)][0]);
        layout *where = random_layout(&d, roll(&d, 2, 12), false);
        choice chosen;
        reason why;
        assert_true(choice_parse(which, names[trial % COUNT_OF(names)][1], &chosen, &why));
        schedule *s = choice_schedule(&chosen, where, (call_shape){which, 0, 240, 1, 0, true, false}, ALL_RANKS, 0);
        damage(&d, s);
        require(!schedule_prove(s, &why), "trial %d passes a damaged schedule", trial);
        schedule_free(s);
        layout_free(where);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(wrong_sums_are_rejected),
                                       cmocka_unit_test(wrong_messages_are_rejected),
                                       cmocka_unit_test(any_damage_is_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
