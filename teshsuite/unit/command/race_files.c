/* A race's statistics, and the readers of its plans and results. */
#include "../testing.h"
#include "measure/race/lines.h"
#include "measure/race/standing.h"
#include "race/race.h"

#include <math.h>

static standing standing_of_times(const double *times, int count)
{
    measurement m = measurement_begin();
    for (int i = 0; i < count; i++)
        APPEND(m.samples) = (sample){times[i], times[i]};
    standing found = standing_of(&m);
    measurement_clear(&m);
    return found;
}

enum { SAMPLES = 21, STALL_EVERY = 10, DUELS = 1000, ERRORS = 3 };

/* Within 10% of `typical`, but for stalls. */
static standing noisy(GRand *dice, double typical)
{
    double times[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        times[i] = typical * g_rand_double_range(dice, 0.9, 1.1) * (i % STALL_EVERY ? 1 : 100);
    return standing_of_times(times, SAMPLES);
}

static void noise_is_told_from_a_gain(void **state)
{
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    int false_wins = 0, true_wins = 0;
    for (int duel = 0; duel < DUELS; duel++) {
        false_wins += is_clearly_faster(noisy(dice, 1e-5), noisy(dice, 1e-5), ERRORS);
        true_wins += is_clearly_faster(noisy(dice, 1e-5), noisy(dice, 1.3e-5), ERRORS);
        assert_false(is_clearly_faster(noisy(dice, 1.3e-5), noisy(dice, 1e-5), ERRORS));
    }
    assert_in_range(false_wins, 0, DUELS / 100);
    assert_in_range(true_wins, DUELS - DUELS / 100, DUELS);
}

static void few_samples_prove_little(void **state)
{
    (void)state;
    standing one = standing_of_times((double[]){1}, 1), exact = standing_of_times((double[]){1, 1}, 2);
    assert_false(is_clearly_faster(one, standing_of_times((double[]){2}, 1), ERRORS));
    assert_true(is_clearly_faster(one, standing_of_times((double[]){10}, 1), ERRORS));
    assert_false(is_clearly_faster(exact, standing_of_times((double[]){1, 3, 3}, 3), ERRORS));
    assert_true(is_clearly_faster(exact, standing_of_times((double[]){1.01, 1.01}, 2), ERRORS));
    assert_false(is_clearly_faster(exact, exact, ERRORS));
    standing instant = standing_of_times((double[]){0, -1e-9}, 2);
    assert_true(instant.time_s > 0 && isfinite(instant.error));
}

static const char PLAN[] =
    "{'format':'coll-race','version':1,'heats':[{'name':'h','seconds':1.5,'collective':'gatherv','bytes':16,"
    "'type':'double','op':'sum','root':1,'in_place':false,'seed':7,'shared_bytes':0,'members':[2,0],"
    "'candidates':['library','plugin:p'],'lengths':[8,24],'arrivals':[0.0,0.25]}],'placement':['a','a','b'],"
    "'topology':{},'plugins':[{'name':'plugin:p','function':'p','library':'7f00ff'}]}";

static json_t *plan_with(const char *before, const char *after)
{
    g_autoptr(GString) text = g_string_new(PLAN);
    require(g_string_replace(text, before, after, 1) == 1, "the plan has no %s", before);
    json_t *json = json_loads(g_strdelimit(text->str, "'", '"'), 0, NULL);
    require(json, "%s is not JSON", text->str);
    return json;
}

static void a_plan_comes_back_as_it_was(void **state)
{
    (void)state;
    json_auto_t *json = plan_with("{", "{");
    race_plan plan;
    reason why;
    require(race_plan_from_json(json, &plan, &why), "%s", why.text);
    json_auto_t *again = race_plan_to_json(&plan);
    assert_true(json_equal(json, again));
    race_plan_clear(&plan);
}

static void bad_plans_are_refused(void **state)
{
    (void)state;
    static const char *const edits[][3] = {
        {"coll-race", "coll-rules", "not a race's plan"},
        {"'version':1", "'version':2", "version 2"},
        {"'placement'", "'hosts'", "placement"},
        {"'heats':", "'heats':3,'x':", "must be lists"},
        {"['a','a','b']", "['a',1,'b']", "host"},
        {"'seed'", "'sead'", "seed"},
        {"'name':'h'", "'name':'a-name-that-is-far-too-long-for-a-heat'", "name"},
        {"gatherv", "gathervv", "unknown"},
        {"double", "quad", "unknown"},
        {"[2,0]", "[2,2]", "members"},
        {"[2,0]", "[3,0]", "members"},
        {"[2,0]", "[2,'0']", "members"},
        {"[2,0]", "[]", "members"},
        {"'root':1", "'root':2", "root"},
        {"[8,24]", "[8]", "lengths"},
        {"[8,24]", "[8,-8]", "size"},
        {"[8,24]", "[8,'8']", "size"},
        {"[8,24]", "[8,25]", "size"},
        {"[8,24]", "[8,9000000000000000000]", "size"},
        {"'bytes':16", "'bytes':-8", "size"},
        {"'shared_bytes':0", "'shared_bytes':9", "size"},
        {"[0.0,0.25]", "[0.0]", "arrivals"},
        {"[0.0,0.25]", "[0.0,-1]", "arrival"},
        {"['library',", "[7,", "candidates"},
        {"gatherv", "aggregate", "MPI has no"},
        {"'function'", "'f'", "function"},
        {"7f00ff", "7f00f", "hexadecimal"},
        {"7f00ff", "7f00fg", "hexadecimal"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        json_auto_t *json = plan_with(edits[i][0], edits[i][1]);
        race_plan plan;
        reason why;
        require(!race_plan_from_json(json, &plan, &why), "a plan with %s was taken", edits[i][1]);
        require_words(why.text, edits[i][2]);
        race_plan_clear(&plan);
    }
}

static line_kind kind_of_line(const char *text)
{
    race_line line = race_line_read(text);
    measurement_clear(&line.result);
    return line.kind;
}

static void only_a_whole_result_counts(void **state)
{
    (void)state;
    g_autofree char *text = g_strdelimit(
        g_strdup("0: {'race':'result','heat':'h','algorithm':'ring','status':'ok','times_s':[1e-6],'means_s':[1e-6]}"),
        "'", '"');
    assert_int_equal(kind_of_line(text), RESULT_LINE);
    g_autoptr(GString) no_times = g_string_new(text);
    g_string_replace(no_times, "1e-6", "", 0);
    assert_int_equal(kind_of_line(no_times->str), OTHER_LINE);
    for (size_t length = strlen(text); length-- > 0;) {
        text[length] = '\0';
        assert_int_equal(kind_of_line(text), OTHER_LINE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_told_from_a_gain), cmocka_unit_test(few_samples_prove_little),
        cmocka_unit_test(a_plan_comes_back_as_it_was), cmocka_unit_test(bad_plans_are_refused),
        cmocka_unit_test(only_a_whole_result_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
