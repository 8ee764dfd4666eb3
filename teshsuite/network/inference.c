/* The search for the hierarchy, against a model of random trees whose links are shared fairly, with noise. */
#include "measure/network/hierarchy/basics.h"
#include "measure/network/hierarchy/hierarchy.h"
#include "measure/random.h"
#include "model.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static const double MBIT = 125e3, GBIT = 125e6, LIMIT_S = 48;
enum { ALLOWED_PERCENT = 7 };

/* COLLSIM_TRIALS in the environment makes a longer run. */
static int trials(int usual)
{
    const char *given = getenv("COLLSIM_TRIALS");
    return given ? (int)strtol(given, NULL, 10) : usual;
}

/* A link parts the hosts in two. This names the part without host 0, by a sum of random numbers. */
static uint64_t part_below(const network_tree *tree, int link)
{
    uint64_t below = 0, above = 0;
    bool has_first = false;
    for (int host = 0; host < tree->hosts; host++) {
        int node = host;
        while (node != NO_NODE && node != link)
            node = tree->at[node].parent;
        uint64_t seed = (uint64_t)(host + 1) * (host + 7) * 0x9e3779b97f4a7c15U;
        *(node == link ? &below : &above) += random_below(&seed, 1 << 30);
        has_first |= host == 0 && node == link;
    }
    return has_first ? above : below;
}

static int same_link(const network_tree *from, int link, const network_tree *in)
{
    if (link < from->hosts)
        return link;
    uint64_t part = part_below(from, link);
    for (int other = in->hosts; other < in->size; other++)
        if (tree_has_uplink(in, other) && part_below(in, other) == part)
            return other;
    return NO_NODE;
}

/* Gives what is wrong, or NULL. */
static const char *compare(const network_tree *truth, const network_tree *found, double tolerance)
{
    for (int link = found->hosts; link < found->size; link++)
        if (tree_has_uplink(found, link) && same_link(found, link, truth) == NO_NODE)
            return "a group was invented";
    for (int link = 0; link < truth->size; link++) {
        if (!tree_has_uplink(truth, link))
            continue;
        const tree_node *real = &truth->at[link];
        int twin = same_link(truth, link, found);
        if (twin == NO_NODE)
            return "a group was missed";
        if (real->uplink.rate > 0.7 * fmin(real->inside, real->outside)) /* nothing can be sure to fill it */
            continue;
        if (fabs(found->at[twin].uplink.rate / real->uplink.rate - 1) > tolerance)
            return "a rate is wrong";
        for (int host = 0; host < link && link < truth->hosts; host++)
            if (truth->at[host].uplink.rate == real->uplink.rate &&
                0.7 * truth->at[host].outside >= real->uplink.rate &&
                found->at[host].uplink.rate != found->at[link].uplink.rate)
                return "equal links came out unequal";
    }
    return NULL;
}

typedef struct {
    const char *name;
    tree_recipe recipe;
    conditions weather;
    double tolerance;
    int trials;
} scenario;

static const scenario scenarios[] = {
    {"quiet, with no latency to help", {4, 40, 3, 100 * GBIT}, {0}, 0.05, 30},
    {"quiet, where latency shows idle uplinks", {4, 40, 3, 400 * GBIT, .hop_latency = 3e-7}, {0}, 0.1, 30},
    {"fast and noisy", {4, 40, 3, 100 * GBIT}, {.jitter = 0.04, .hiccup_s = 1e-3}, 0.08, 30},
    {"slow, with bursts and hiccups", {4, 12, 3, 200 * MBIT}, {0.04, 20e-3, .burst = 18e3}, 0.12, 60},
    {"one switch, in a storm", {4, 24, 1, 100 * MBIT}, {0.1, 50e-3, .burst = 18e3}, 0.15, 30},
};

static bool is_found(const scenario *each, int seed)
{
    model m = model_new(random_tree(&each->recipe, seed), each->weather, seed);
    hierarchy found = find_hierarchy(&m.base, LIMIT_S);
    const char *fault = compare(&m.truth, &found.tree, each->tolerance);
    if (fault) {
        printf("%s, seed %d: %s\n", each->name, seed, fault);
        print_tree(&m.truth, m.truth.top);
        print_tree(&found.tree, found.tree.top);
        fflush(stdout);
    }
    free(m.truth.at);
    free(found.tree.at);
    assert_true(m.clock < LIMIT_S);
    return !fault;
}

/* Some random trees have a link that hardly shows, so a few may be missed. One switch must always be one. */
static void finds_random_trees(void **state)
{
    (void)state;
    for (const scenario *each = scenarios; each < scenarios + sizeof scenarios / sizeof *scenarios; each++) {
        int wrong = 0, all = trials(each->trials);
        for (int seed = 0; seed < all; seed++)
            wrong += !is_found(each, seed);
        printf("%s: %d of %d trees are right\n", each->name, all - wrong, all);
        assert_in_range(wrong, 0, each->recipe.levels == 1 ? 0 : all * ALLOWED_PERCENT / 100);
    }
}

/* Gives the time that the search took. */
static double search_racks(int racks, double rate, double limit, bool expect_all)
{
    enum { RACK = 8 };
    model m = model_new(equal_racks(racks, RACK, rate, 2 * rate), (conditions){.jitter = 0.02}, 1);
    hierarchy found = find_hierarchy(&m.base, limit);
    assert_int_equal(found.cut_short, !expect_all);
    if (expect_all)
        assert_null(compare(&m.truth, &found.tree, 0.05));
    for (int link = 0; link < found.tree.size; link++)
        if (tree_has_uplink(&found.tree, link))
            assert_true(found.tree.at[link].uplink.rate > 0 && isfinite(found.tree.at[link].uplink.rate));
    free(m.truth.at);
    free(found.tree.at);
    return m.clock;
}

static void time_grows_linearly(void **state)
{
    (void)state;
    assert_true(search_racks(16, 100 * GBIT, LIMIT_S, true) < 5 * search_racks(4, 100 * GBIT, LIMIT_S, true));
}

static void keeps_to_a_short_limit(void **state)
{
    (void)state;
    assert_true(search_racks(8, 40 * MBIT, 2, false) < 2.2);
}

static void two_equal_racks_look_equal(void **state)
{
    (void)state;
    model m = model_new(equal_racks(2, 4, GBIT, GBIT), (conditions){0}, 1);
    network_tree found = find_hierarchy(&m.base, LIMIT_S).tree;
    const tree_node *first = &found.at[found.at[found.top].first_child], *second = &found.at[first->next_sibling];
    assert_true(first->hosts == 4 && second->hosts == 4 && first->uplink.rate == second->uplink.rate);
    free(m.truth.at);
    free(found.at);
}

static void odd_latencies_make_no_mesh_of_a_few_hosts(void **state)
{
    (void)state;
    for (int seed = 0; seed < 30; seed++) {
        model m = model_new(random_tree(&(tree_recipe){4, 8, 2, GBIT}, seed), (conditions){.quirk = 1}, seed);
        network_tree found = find_hierarchy(&m.base, LIMIT_S).tree;
        for (int node = found.hosts; node < found.size; node++)
            assert_false(tree_is_switch(&found, node) && found.at[node].is_mesh);
        free(m.truth.at);
        free(found.at);
    }
}

static void a_slope_of_rates_is_not_made_one(void **state)
{
    (void)state;
    double values[] = {100, 52, 99, 50, 101, 57, 62, 68, 75, 82};
    equalize(values, 10, 0.1, 0);
    assert_true(values[0] == values[2] && values[0] == values[4] && values[1] == values[3]);
    assert_true(values[3] < 58 && values[9] > 74 && values[0] > 98);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_random_trees),
                                       cmocka_unit_test(time_grows_linearly),
                                       cmocka_unit_test(odd_latencies_make_no_mesh_of_a_few_hosts),
                                       cmocka_unit_test(keeps_to_a_short_limit),
                                       cmocka_unit_test(two_equal_racks_look_equal),
                                       cmocka_unit_test(a_slope_of_rates_is_not_made_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
