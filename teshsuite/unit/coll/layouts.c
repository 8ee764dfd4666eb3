/* Topology files, and how ranks are found in them. */
#include "base/memory.h"
#include "testing.h"
#include "topology/grouping.h"

#include <unistd.h>

static topology *parse(const char *members, reason *why)
{
    char text[1024];
    snprintf(text, sizeof text, "{'format': 'coll-topology', 'version': 1, %s}", members);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return topology_from_text(text, why);
}

/* One letter for each rank's host. */
static layout *place_on(const topology *machine, const char *hosts, reason *why)
{
    uint64_t keys[32];
    for (size_t rank = 0; hosts[rank]; rank++)
        keys[rank] = text_key((char[]){hosts[rank], 0});
    return layout_new(machine, keys, (int)strlen(hosts), why);
}

static void ranks_follow_the_machine_and_not_the_names(void **state)
{
    (void)state;
    reason why;
    topology *machine =
        parse("'groups': {'left': {'uplink': {'latency': 10}, 'links': {'latency': 1, 'bandwidth': 5}},"
              "           'right': {'uplink': {'latency': 20, 'bandwidth': 3}, 'links': {'latency': 2}}},"
              "'hosts': {'d': 'left', 'b': 'right', 'a': 'left', 'c': 'right', 'e': 'right'}",
              &why);
    layout *where = place_on(machine, "abcdabd", &why);
    lineup row = lineup_new(where, 0, false);
    assert_memory_equal(row.rank, ((int[]){3, 6, 0, 4, 1, 5, 2}), 7 * sizeof(int));
    assert_memory_equal(row.split, ((int[]){0, 0, 1, 0, 2, 0, 1}), 7 * sizeof(int));
    assert_true(layout_path(where, 0, 3).latency == 2 && layout_path(where, 0, 3).bandwidth == 5);
    assert_true(layout_path(where, 0, 1).latency == 33 && layout_path(where, 0, 1).bandwidth == 3);

    grouping ranks = grouping_first(&row), hosts = grouping_merge(&row, &ranks, WHOLE_LEVEL);
    grouping switches = grouping_merge(&row, &hosts, 2);
    assert_memory_equal(hosts.start, ((int[]){0, 2, 4, 6, 7}), 5 * sizeof(int));
    assert_memory_equal(switches.start, ((int[]){0, 4, 7}), 3 * sizeof(int));
    grouping_free(&ranks);
    grouping_free(&hosts);
    grouping_free(&switches);
    lineup_free(&row);
    layout_free(where);

    assert_null(place_on(machine, "az", &why));
    require_words(why.text, "host of rank 1");
    topology_free(machine);
}

static void hosts_beside_a_group_form_one_of_their_own(void **state)
{
    (void)state;
    reason why;
    topology *machine = parse("'groups': {'top': {}, 'far': {'in': 'top'}},"
                              "'hosts': {'a': 'top', 'b': 'far', 'c': 'top', 'd': 'far', 'e': 'top'}",
                              &why);
    layout *where = place_on(machine, "abcde", &why);
    lineup row = lineup_new(where, 0, false);
    assert_memory_equal(row.rank, ((int[]){1, 3, 0, 2, 4}), 5 * sizeof(int));
    assert_memory_equal(row.split, ((int[]){0, 1, 2, 1, 1}), 5 * sizeof(int));
    lineup_free(&row);
    layout_free(where);
    topology_free(machine);
}

static void a_torus_wraps_round(void **state)
{
    (void)state;
    reason why;
    topology *machine = parse("'groups': {'t': {'torus': [5, 2], 'links': {'latency': 1}}}, 'hosts': {"
                              "'a': {'in': 't', 'at': [0, 0]}, 'b': {'in': 't', 'at': [4, 0]},"
                              "'c': {'in': 't', 'at': [0, 1]}, 'd': {'in': 't', 'at': [2, 1]}}",
                              &why);
    layout *where = place_on(machine, "abcd", &why);
    assert_true(layout_path(where, 0, 1).latency == 1 && layout_path(where, 0, 3).latency == 3);
    lineup columns = lineup_new(where, 1, false);
    assert_memory_equal(columns.rank, ((int[]){0, 2, 3, 1}), 4 * sizeof(int));
    lineup_free(&columns);
    layout_free(where);
    topology_free(machine);
}

static void faults_are_named(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"'hosts': {'a': 'g'}", "does not list"},
        {"'hosts': {'a': {}, 'a': {}}", "duplicate"},
        {"'hosts': {'a': {'uplnk': {}}}", "uplnk"},
        {"'hosts': {'a': {'uplink': {'bandwidth': 0}}}", "above 0"},
        {"'hosts': {'a': {'uplink': {'latency': '5us'}}}", "in seconds"},
        {"'hosts': []", "keyed by name"},
        {"'groups': {'g': {'in': 'h'}, 'h': {'in': 'g'}}, 'hosts': {}", "circle"},
        {"'groups': {'t': {'torus': [2]}}, 'hosts': {'a': {'in': 't', 'at': [2]}}", "inside"},
        {"'groups': {'t': {'torus': [2]}}, 'hosts': {'a': 't'}", "coordinates"},
        {"'groups': {'t': {'torus': [2]}, 'g': {'in': 't'}}, 'hosts': {}", "only hosts"},
        {"\n'hosts': {,}", "topology:2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        reason why;
        assert_null(parse(cases[i][0], &why));
        require_words(why.text, cases[i][1]);
    }
}

static void a_file_saved_on_windows_reads_the_same(void **state)
{
    (void)state;
    char path[32];
    FILE *file = tmpfile();
    fputs("\xef\xbb\xbf{\"format\": \"coll-topology\",\r\n\"version\": 1, \"hosts\": {\"a\": {}}}\r\n", file);
    fflush(file);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    reason why;
    topology *saved = topology_from_file(path, &why), *clean = parse("'hosts': {'a': {}}", &why);
    require(saved && clean && saved->fingerprint == clean->fingerprint, "%s", why.text);
    topology_free(saved);
    topology_free(clean);
    fclose(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ranks_follow_the_machine_and_not_the_names),
                                       cmocka_unit_test(hosts_beside_a_group_form_one_of_their_own),
                                       cmocka_unit_test(a_torus_wraps_round), cmocka_unit_test(faults_are_named),
                                       cmocka_unit_test(a_file_saved_on_windows_reads_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
