/* Every schedule in the catalog is proved for 1 to 64 ranks, on random machines and with random parameters. */
#include "collectives/allreduce/allreduce.h"
#include "collectives/catalog.h"
#include "collectives/gather/gather.h"
#include "machines.h"
#include "schedule/prover.h"
#include "testing.h"

enum { MOST_RANKS = 64 };

static call_shape random_call(dice *d, const collective *which, int ranks)
{
    int counts[] = {0, 1, roll(d, 1, ranks), ranks, 3 * ranks + 1, roll(d, 1, 30000), 1 << 15};
    call_shape call = {.collective = which, .count = counts[roll(d, 0, COUNT_OF(counts) - 1)]};
    call.unit = which == &allreduce_collective ? 8 : 1;
    call.root = which == &allreduce_collective ? 0 : roll(d, 0, ranks - 1);
    call.commutative = which != &allreduce_collective || roll(d, 0, 2);
    call.in_place = roll(d, 0, 1);
    return call;
}

/* The executor builds one rank alone, so that must give the steps that were proved. */
static void check_built_alone(const choice *chosen, const schedule *all, int rank)
{
    schedule *alone = choice_schedule(chosen, all->layout, all->call, rank, 0);
    const rank_steps *a = schedule_of(all, rank), *b = schedule_of(alone, rank);
    assert_int_equal(a->steps.count, b->steps.count);
    assert_int_equal(a->links.count, b->links.count);
    for (int i = 0; i < a->steps.count; i++) {
        const step *x = &a->steps.at[i], *y = &b->steps.at[i];
        assert_true(x->kind == y->kind && x->peer == y->peer && x->sequence == y->sequence && x->count == y->count &&
                    x->waits == y->waits && x->source.offset == y->source.offset &&
                    x->target.offset == y->target.offset && x->target.buffer == y->target.buffer);
    }
    schedule_free(alone);
}

static bool prove_one(dice *d, const collective *which, const algorithm *entry, int ranks)
{
    layout *where = random_layout(d, ranks, entry->needs & NEEDS_TORUS);
    call_shape call = random_call(d, which, ranks);
    char name[MAX_NAME_LENGTH];
    random_name(d, entry, name);
    choice chosen;
    reason why;
    require(choice_parse(which, name, &chosen, &why), "%s", why.text);
    bool served = choice_serves(&chosen, where, call, &why);
    if (served) {
        schedule *s = choice_schedule(&chosen, where, call, ALL_RANKS, 0);
        require(schedule_prove(s, &why), "%s, %d ranks, count %d: %s", name, ranks, (int)call.count, why.text);
        check_built_alone(&chosen, s, roll(d, 0, ranks - 1));
        schedule_free(s);
    }
    layout_free(where);
    return served;
}

static void every_schedule_is_proved(void **state)
{
    (void)state;
    dice d = {1};
    for (int i = 0; catalog[i]; i++)
        for (const algorithm *entry = catalog[i]->algorithms; entry->name; entry++)
            for (int ranks = 1; ranks <= MOST_RANKS && entry->schedule; ranks++) {
                int wanted = entry->serves ? 12 : 3, proved = 0;
                for (int tries = 0; tries < 10 * wanted && proved < wanted; tries++)
                    proved += prove_one(&d, catalog[i], entry, ranks);
                require(proved == wanted || (ranks == 1 && entry->needs & NEEDS_TORUS), "%s never serves %d ranks",
                        entry->name, ranks);
            }
}

static void transfers_above_2_gib_are_cut(void **state)
{
    (void)state;
    dice d = {2};
    layout *where = random_layout(&d, 5, false);
    choice chosen;
    reason why;
    assert_true(choice_parse(&gather_collective, "binomial", &chosen, &why));
    schedule *s = choice_schedule(&chosen, where, (call_shape){&gather_collective, 0, 3000000001, 1, 3, true, false},
                                  ALL_RANKS, 0);
    require(schedule_prove(s, &why), "%s", why.text);
    for (int rank = 0; rank < 5; rank++)
        for (int i = 0; i < s->ranks[rank].steps.count; i++)
            assert_in_range(s->ranks[rank].steps.at[i].count, 1, MAX_MESSAGE_BYTES);
    schedule_free(s);
    layout_free(where);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_schedule_is_proved),
                                       cmocka_unit_test(transfers_above_2_gib_are_cut)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
