/* Every row of `collsim list` can be put in words, with its parameters and the machine's levels, and drawn. */
#include "collectives/facts.h"
#include "platform/derive/costs.h"
#include "report/pattern.h"
#include "words/algorithm_words.h"
#include "words/settings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { RANKS = 44, BYTES = 256 };

typedef void row_test(const level_map *map, call_shape call);

static void on_every_machine_and_collective(row_test *test)
{
    static const char *const platforms[] = {"fattree", "torus", "dragonfly", "cabinets"};
    for (size_t i = 0; i < G_N_ELEMENTS(platforms); i++) {
        g_autofree char *path = g_strdup_printf(SOURCE_DIR "/platforms/%s.xml", platforms[i]);
        g_autoptr(machine) m = machine_load_for(path, MODEL_DEFAULT, NULL);
        g_autofree machine_costs *costs = machine_costs_new(m, MODEL_DEFAULT, 0);
        g_autoptr(placement) placed = placement_new(m, &(placement_options){.per_host = 3}, RANKS, NULL);
        g_autoptr(level_map) map = level_map_new(m, costs, placed, NULL);
        for (int c = 0; catalog[c]; c++) {
            variant usual = variant_usual(catalog[c]);
            if (facts_of(catalog[c]))
                test(map, variant_shape(&usual, RANKS, catalog[c]->counts == NO_DATA ? 0 : BYTES));
        }
    }
}

static void assert_is_prose(const char *name, const char *words, const level_map *map)
{
    bool names_a_level = false;
    for (int level = 0; level < map->level_count; level++)
        names_a_level |= strstr(words, map->levels[level].name) != NULL;
    if (!names_a_level || !g_str_has_suffix(words, ".") ||
        g_regex_match_simple("=|cannot run|null|  |: *[.;]|The same", words, 0, 0))
        fail_msg("%s: %s", name, words);
}

static bool is_served(const char *name, const level_map *map, call_shape call)
{
    choice chosen;
    reason why;
    return choice_parse(call.collective, name, &chosen, &why) && choice_serves(&chosen, map->layout, call, &why);
}

static void say_each_row(const level_map *map, call_shape call)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const algorithm *row = call.collective->algorithms; row->name; row++) {
        if (row->needs & NEEDS_TORUS && !layout_torus(map->layout))
            continue;
        char *words = algorithm_words(row->name, map, call);
        assert_is_prose(row->name, words, map);
        assert_true(g_hash_table_add(said, words));
    }
    for (const builtin *row = facts_of(call.collective)->builtins.rows; row && row->name; row++) {
        g_autofree char *words = algorithm_words(row->name, map, call);
        assert_is_prose(row->name, words, map);
        assert_true(g_str_has_prefix(words, row->traits & SELECTOR ? "SMPI's imitation of " : "SMPI's own code"));
    }
}

static void vary_each_parameter(const level_map *map, call_shape call)
{
    static const char *const values[] = {"3", "1", "0", "s3-b", "r3-x2", "binary"};
    for (const algorithm *row = call.collective->algorithms; row->name; row++)
        for (int i = 0; i < MAX_PARAMETERS && row->parameters[i].name && is_served(row->name, map, call); i++) {
            g_autofree char *usual = algorithm_words(row->name, map, call);
            int tried = 0;
            for (size_t v = 0; v < G_N_ELEMENTS(values) && tried == 0; v++) {
                g_autofree char *name = g_strdup_printf("%s:%s=%s", row->name, row->parameters[i].name, values[v]);
                if (g_str_equal(values[v], row->parameters[i].fallback) || !is_served(name, map, call))
                    continue;
                g_autofree char *words = algorithm_words(name, map, call);
                assert_is_prose(name, words, map);
                assert_string_not_equal(words, usual);
                tried++;
            }
            if (tried == 0)
                fail_msg("no value here suits %s of %s", row->parameters[i].name, row->name);
        }
}

static void draw_each_schedule(const level_map *map, call_shape call)
{
    for (const algorithm *row = call.collective->algorithms; row->name; row++) {
        choice chosen;
        reason why;
        if (!row->schedule || !is_served(row->name, map, call) ||
            !choice_parse(call.collective, row->name, &chosen, &why))
            continue;
        g_autofree call_pattern *pattern = pattern_of_schedule(&chosen, map, call);
        int64_t drawn = 0;
        for (const phase *each = pattern->phases; each < pattern->phases + pattern->count; each++) {
            assert_non_null(memchr(each->sends, true, sizeof each->sends));
            drawn += each->messages;
        }
        choice whole = choice_unpipelined(&chosen);
        schedule *steps = choice_schedule(&whole, map->layout, call, ALL_RANKS, 0);
        assert_int_equal(drawn, steps->messages);
        schedule_free(steps);
    }
}

static void every_message_is_in_one_phase(void **state)
{
    (void)state;
    on_every_machine_and_collective(draw_each_schedule);
}

static void every_row_has_words_of_its_own(void **state)
{
    (void)state;
    on_every_machine_and_collective(say_each_row);
}

static void every_parameter_shows_in_the_words(void **state)
{
    (void)state;
    on_every_machine_and_collective(vary_each_parameter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_has_words_of_its_own),
                                       cmocka_unit_test(every_message_is_in_one_phase),
                                       cmocka_unit_test(every_parameter_shows_in_the_words)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
