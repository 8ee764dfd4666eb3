/* Every schedule in the catalog is proved for up to 64 ranks, on random machines and with random parameters. */
#include "collectives/allreduce/allreduce.h"
#include "collectives/catalog.h"
#include "collectives/gather/gather.h"
#include "machines.h"
#include "schedule/prover.h"
#include "testing.h"
#include "topology/symmetry.h"

#include <math.h>

enum { MOST_RANKS = 64, EVERY_COUNT_UP_TO = 12, CALLS_ON_A_MACHINE = 2 };

static call_shape random_call(dice *d, const collective *which, int ranks, int64_t *starts)
{
    int counts[] = {0, 1, roll(d, 1, ranks), ranks, 3 * ranks + 1, roll(d, 1, 30000), 1 << 15};
    call_shape call = {which, ranks, counts[roll(d, 0, COUNT_OF(counts) - 1)], which->has_operator ? 8 : 1};
    if (which->counts == NO_DATA)
        call = (call_shape){which, ranks, .count = 1, .unit = 0};
    call.root = which->has_root ? roll(d, 0, ranks - 1) : 0;
    call.commutative = !which->has_operator || roll(d, 0, 2);
    call.in_place = which->in_place != NEVER_IN_PLACE && roll(d, 0, 1);
    if (which->counts == ALL_KNOW && roll(d, 0, 1)) {
        for (int rank = 0; rank < ranks; rank++)
            starts[rank + 1] = starts[rank] + roll(d, 0, 1) * roll(d, 0, 3 * (int)call.count);
        call.count = divide_up(starts[ranks], ranks);
        call.starts = starts;
    }
    return call;
}

/* A request builds one rank alone, from patterns that other calls left, so that must give the steps that were proved.
 */
static void check_built_alone(const choice *chosen, const schedule *all, int rank, pattern_cache *patterns)
{
    call_shape call = all->call;
    call.in_place = call_is_in_place(&call, rank);
    schedule *alone = choice_own_schedule(chosen, all->layout, call, rank, patterns);
    const rank_steps *a = schedule_of(all, rank), *b = schedule_of(alone, rank);
    assert_int_equal(a->steps.count, b->steps.count);
    assert_int_equal(a->links.count, b->links.count);
    for (int i = 0; i < a->steps.count; i++) {
        const step *x = &a->steps.at[i], *y = &b->steps.at[i];
        assert_true(x->kind == y->kind && x->peer == y->peer && x->sequence == y->sequence && x->count == y->count &&
                    x->waits == y->waits && x->source.offset == y->source.offset && x->runs.count == y->runs.count &&
                    x->target.offset == y->target.offset && x->target.buffer == y->target.buffer);
    }
    schedule_free(alone);
}

static int prove_some(dice *d, const collective *which, const algorithm *entry, int ranks)
{
    layout *where = random_layout(d, ranks, entry->needs & NEEDS_TORUS);
    char name[MAX_NAME_LENGTH];
    random_name(d, which, entry, name);
    choice chosen;
    reason why;
    require(choice_parse(which, name, &chosen, &why), "%s", why.text);
    pattern_cache patterns = {0};
    int proved = 0, watched = roll(d, 0, ranks - 1);
    for (int i = 0; i < CALLS_ON_A_MACHINE; i++) {
        int64_t starts[MOST_RANKS + 1] = {0};
        call_shape call = random_call(d, which, ranks, starts);
        if (!choice_serves(&chosen, where, call, &why))
            continue;
        schedule *s = choice_schedule(&chosen, where, call, ALL_RANKS, 0);
        require(schedule_prove(s, &why), "%s %s, %d ranks, count %d: %s", which->name, name, ranks, (int)call.count,
                why.text);
        check_built_alone(&chosen, s, watched, &patterns);
        schedule_free(s);
        proved++;
    }
    pattern_cache_clear(&patterns);
    layout_free(where);
    return proved;
}

static void every_schedule_is_proved(void **state)
{
    (void)state;
    dice d = {1};
    for (int i = 0; catalog[i]; i++)
        for (const algorithm *entry = catalog[i]->algorithms; entry->name; entry++)
            for (int ranks = 1; ranks <= MOST_RANKS && entry->schedule;
                 ranks += ranks < EVERY_COUNT_UP_TO ? 1 : roll(&d, 1, 16)) {
                int wanted = entry->serves ? 8 : 2, proved = 0;
                for (int tries = 0; tries < 10 * wanted && proved < wanted; tries++)
                    proved += prove_some(&d, catalog[i], entry, ranks);
                require(proved >= wanted || (ranks == 1 && entry->needs & NEEDS_TORUS), "%s never serves %d ranks",
                        entry->name, ranks);
            }
}

static void check_same_path(const layout *where, const int before[2], const int after[2])
{
    link_figures old = layout_path(where, before[0], before[1]), new = layout_path(where, after[0], after[1]);
    assert_true(fabs(old.latency - new.latency) < 1e-15 && old.bandwidth == new.bandwidth);
}

static int *shuffled_ranks(dice *d, int ranks)
{
    int *order = NEW_ARRAY(int, ranks);
    for (int rank = 0; rank < ranks; rank++) {
        int other = roll(d, 0, rank);
        order[rank] = order[other];
        order[other] = rank;
    }
    return order;
}

/* A root's tree comes from that of a root that sits alike, so the map between them must keep every distance. */
static void symmetries_keep_the_machine(void **state)
{
    (void)state;
    dice d = {4};
    int moved = 0, in_runs = 0;
    for (int trial = 0; trial < 300; trial++) {
        layout *where = random_layout(&d, roll(&d, 1, 36), trial % 2);
        symmetry *s = symmetry_new(where);
        relabeling map;
        int root = roll(&d, 0, where->ranks - 1), representative = symmetry_representative(s, root, &map);
        assert_int_equal(relabel(&map, representative), root);
        moved += where->host[representative] != where->host[root];
        int *order = shuffled_ranks(&d, where->ranks), *image = symmetry_straighten(s, order);
        for (int a = 0; a < where->ranks; a++) {
            assert_int_equal(relabel_back(&map, relabel(&map, a)), a);
            int length = where->ranks - a, first = relabel_run(&map, a, &length);
            for (int i = 0; i < length; i++)
                assert_int_equal(relabel(&map, a + i), first + i);
            in_runs += length > 1;
            for (int b = 0; b < a; b++) {
                assert_int_not_equal(image[a], image[b]);
                check_same_path(where, (int[]){a, b}, (int[]){image[a], image[b]});
                check_same_path(where, (int[]){a, b}, (int[]){relabel(&map, a), relabel(&map, b)});
            }
        }
        free(order);
        free(image);
        symmetry_free(s);
        layout_free(where);
    }
    assert_true(moved > 20 && in_runs > 20);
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

/* With one stage over all ranks, a rank reduces its own part of each segment. */
static void long_segments_are_shared_evenly(void **state)
{
    (void)state;
    dice d = {5};
    for (int trial = 0; trial < 40; trial++) {
        int ranks = roll(&d, 2, 12), segments = roll(&d, 2, 9);
        layout *where = random_layout(&d, ranks, false);
        char name[MAX_NAME_LENGTH];
        snprintf(name, sizeof name, "mixed:plan=s%d:segments=%d", ranks, segments);
        choice chosen;
        reason why;
        assert_true(choice_parse(&allreduce_collective, name, &chosen, &why));
        call_shape call = {&allreduce_collective, ranks, roll(&d, 1000, 9000), 8, .commutative = true};
        schedule *s = choice_schedule(&chosen, where, call, ALL_RANKS, 0);
        require(schedule_prove(s, &why), "%s: %s", name, why.text);
        int64_t least = INT64_MAX, most = 0;
        for (int rank = 0; rank < ranks; rank++) {
            int64_t reduced = 0;
            for (const step *each = s->ranks[rank].steps.at;
                 each < s->ranks[rank].steps.at + s->ranks[rank].steps.count; each++)
                reduced += each->kind == REDUCE ? each->count : 0;
            least = LESSER(least, reduced / (ranks - 1));
            most = GREATER(most, reduced / (ranks - 1));
        }
        require(most - least <= 1, "%s: parts differ in more than the last segment", name);
        schedule_free(s);
        layout_free(where);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_schedule_is_proved), cmocka_unit_test(symmetries_keep_the_machine),
        cmocka_unit_test(transfers_above_2_gib_are_cut), cmocka_unit_test(long_segments_are_shared_evenly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
