/* Rules with candidates: their files, the adaptation of plans, and that all ranks pick alike. */
#include "testing.h"

#include "collectives/catalog.h"
#include "machines.h"
#include "rules/finder.h"

#include <math.h>
#include <unistd.h>

#define PRICES                                                                           \
    "\"prices\": {\"eager_below\": 0, \"detached_below\": 65536, \"memory_rate\": 1e11," \
    "\"between_hosts\": [[1, 2e-7, 2e-7, 1, 1, 1e10]], \"within_host\": [[1, 5e-8, 5e-8, 1, 1, 1e10]]}"
#define TOPOLOGY                                                                               \
    "\"topology\": {\"format\": \"coll-topology\", \"version\": 1, \"groups\": {\"top\": {}}," \
    "\"hosts\": {\"a\": \"top\", \"b\": \"top\", \"c\": \"top\", \"d\": \"top\", \"e\": \"top\"}}"
#define FILE_OF(tables, rest) "{\"format\": \"coll-rules\", \"version\": 2, \"tables\": [" tables "]" rest "}"
#define TABLE_OF(keys, rule) "{\"collective\": \"allreduce\", " keys "\"sizes\": [{" rule "}]}"
#define WHOLE_FILE(keys, rule) FILE_OF(TABLE_OF(keys, rule), "," PRICES "," TOPOLOGY)
#define TWO_KINDS "\"candidates\": [[\"ring\", []], [\"mixed:plan=x2-x2\", [2, 2]]]"

enum { MOST_RANKS = 10 };

static rule_book *read_text(const char *text, reason *why)
{
    char path[] = "/tmp/rules-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
    rule_book *book = rules_from_file(path, why);
    unlink(path);
    return book;
}

static void bad_files_name_their_fault(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {WHOLE_FILE("\"ranks\": [8, 4],", TWO_KINDS), "\"ranks\""},
        {WHOLE_FILE("\"ranks\": [4],", TWO_KINDS), "\"ranks\""},
        {WHOLE_FILE("\"ranks\": [2, 4, 8],", TWO_KINDS), "\"ranks\""},
        {WHOLE_FILE("\"ranks\": \"4\",", TWO_KINDS), "\"ranks\""},
        {WHOLE_FILE("\"ranks\": [2, 4], \"placement\": [[\"a\", 2]],", TWO_KINDS), "\"placement\""},
        {WHOLE_FILE("\"hosts\": \"two\",", TWO_KINDS), "\"hosts\""},
        {WHOLE_FILE("", "\"candidates\": []"), "1 to 256"},
        {WHOLE_FILE("", "\"candidates\": [\"ring\"]"), "a candidate is"},
        {WHOLE_FILE("", "\"candidates\": [[\"ring\", [0]]]"), "widths"},
        {WHOLE_FILE("", "\"candidates\": [[\"rung\", []]]"), "rung"},
        {WHOLE_FILE("", "\"algorithm\": \"ring\"," TWO_KINDS), "a size is"},
        {FILE_OF(TABLE_OF("", TWO_KINDS), "," TOPOLOGY), "lacks"},
        {FILE_OF("", ", \"prices\": {}"), "\"prices\""},
        {"{\"format\": \"coll-rules\", \"version\": 3}", "version 3"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        reason why;
        require(!read_text(cases[i][0], &why), "case %d was accepted", i);
        require_words(why.text, cases[i][1]);
    }
}

/* Stands for the allreduce: a first pass over the ranks gathers their bids, and a second hands out the least. */
typedef struct {
    double least;
    int calls;
} auction;

static void least_so_far(void *user, double *values, int count)
{
    auction *a = user;
    assert_int_equal(count, 1);
    a->calls++;
    *values = a->least = fmin(a->least, *values);
}

/* `placement` has a letter for each rank's host. */
static void find(const rule_book *book, const char *placement, int64_t bytes, char words[sizeof(reason)])
{
    uint64_t hosts[MOST_RANKS];
    int ranks = (int)strlen(placement);
    for (int rank = 0; rank < ranks; rank++)
        hosts[rank] = text_key((char[]){placement[rank], 0});
    auction bids = {INFINITY};
    for (int turn = 0; turn < 2 * ranks; turn++) {
        rule_finder *finder = finder_new(book, &(rule_members){turn % ranks, ranks, hosts, false, least_so_far, &bids});
        rule_question question = {catalog_find("allreduce"), bytes};
        const char *found = finder_find(finder, &question).words;
        require(turn <= ranks || strcmp(words, found) == 0, "one rank chose %s, and another %s", words, found);
        snprintf(words, sizeof(reason), "%s", found);
        int calls = bids.calls;
        question.bytes++;
        finder_find(finder, &question);
        require(bids.calls == calls, "a size close by was rated again");
        finder_free(finder);
    }
}

static void the_size_and_the_shape_decide(void **state)
{
    (void)state;
    static const struct {
        const char *placement;
        int64_t bytes;
        const char *words;
    } cases[] = {{"aabb", 8, "plan=x2-x2"},           {"aaabbbccc", 8, "plan=x3-x3"},     {"abcabc", 8, "plan=x2-x3"},
                 {"abcde", 1 << 24, "ring"},          {"aaaa", 8, "on 1 host"},           {"ab", 8, "no rule covers"},
                 {"aazz", 8, "lacks the hosts of 2"}, {"yyzz", 8, "lacks the hosts of 4"}};
    reason why;
    rule_book *book = read_text(WHOLE_FILE("\"ranks\": [3, null], \"hosts\": \"several\",", TWO_KINDS), &why);
    require(book, "%s", why.text);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        find(book, cases[i].placement, cases[i].bytes, why.text);
        require_words(why.text, cases[i].words);
    }
    rules_free(book);
}

static void other_hosts_stand_in_only_for_invented_ones(void **state)
{
    (void)state;
#define PLACED TABLE_OF("\"ranks\": 2, \"placement\": [[\"a\", 1], [\"b\", 1]],", "\"algorithm\": \"ring\"")
    static const char *const cases[][2] = {{FILE_OF(PLACED, "," TOPOLOGY), "ring"},
                                           {FILE_OF(PLACED, ", \"real_hosts\": true," TOPOLOGY), "lacks the hosts"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        reason why;
        rule_book *book = read_text(cases[i][0], &why);
        require(book, "%s", why.text);
        find(book, "yz", 8, why.text);
        require_words(why.text, cases[i][1]);
        rules_free(book);
    }
}

static void a_plan_keeps_its_levels(void **state)
{
    (void)state;
    choice found;
    reason why;
    require(choice_parse(catalog_find("allreduce"), "mixed:plan=s4-s2-s4-x3", &found, &why), "%s", why.text);
    choice adapted = choice_adapt(&found, &(level_list){3, {4, 8, 3}}, &(level_list){3, {6, 6, 2}});
    assert_string_equal(adapted.arguments[0].text, "s6-s2-s3-x2");
}

static void adapting_to_its_own_levels_changes_nothing(void **state)
{
    (void)state;
    dice d = {1};
    for (int turn = 0; turn < 300; turn++) {
        const collective *which = catalog_find(turn % 2 ? "allreduce" : "gather");
        layout *one = random_layout(&d, roll(&d, 2, 60), turn % 5 == 0);
        layout *other = random_layout(&d, roll(&d, 2, 60), false);
        level_list own = levels_of(one), wanted = levels_of(other);
        for (const algorithm *family = which->algorithms; family->name; family++) {
            char name[MAX_NAME_LENGTH], same_name[MAX_NAME_LENGTH];
            choice found;
            reason why;
            random_name(&d, which, family, name);
            if (!choice_parse(which, name, &found, &why))
                continue;
            choice same = choice_adapt(&found, &own, &own), adapted = choice_adapt(&found, &own, &wanted);
            choice_name(&same, same_name);
            require(same.key == found.key, "%s became %s", name, same_name);
            require(adapted.algorithm == family, "%s left its family", name);
        }
        layout_free(one);
        layout_free(other);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_files_name_their_fault), cmocka_unit_test(the_size_and_the_shape_decide),
        cmocka_unit_test(other_hosts_stand_in_only_for_invented_ones), cmocka_unit_test(a_plan_keeps_its_levels),
        cmocka_unit_test(adapting_to_its_own_levels_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
