#include "discover/drawing.h"
#include "discover/name_ranges.h"
#include "platform/read/hostlist.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static bool remove_name(const char *name, void *names, GError **error)
{
    (void)error;
    assert_true(g_hash_table_remove(names, name));
    return true;
}

static void ranges_expand_to_the_same_names(void **state)
{
    (void)state;
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 200; trial++) {
        g_autoptr(GHashTable) set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
        for (int i = g_rand_int_range(chance, 1, 60); i > 0; i--) {
            const char *stems[] = {"n", "r2n", "node-"};
            char *name = g_strdup_printf("%s%0*d", stems[g_rand_int_range(chance, 0, 3)],
                                         g_rand_int_range(chance, 1, 4), g_rand_int_range(chance, 0, 15));
            if (g_hash_table_add(set, name))
                g_ptr_array_add(names, g_strdup(name));
        }
        g_autofree char *text = name_ranges(names, G_MAXINT);
        for (char *rest = text, *item; (item = hostlist_next_item(&rest));)
            assert_true(hostlist_expand(item, remove_name, set, NULL));
        assert_int_equal(g_hash_table_size(set), 0);
    }
}

static void a_thousand_hosts_fit_a_screen_and_names_stay_text(void **state)
{
    (void)state;
    enum { RACKS = 50, HOSTS = 1000 };
    g_autofree measured_host *hosts = g_new(measured_host, HOSTS);
    measured_switch switches[RACKS + 1] = {{.above = -1}};
    for (int rack = 1; rack <= RACKS; rack++)
        switches[rack] = (measured_switch){.above = 0, .limits = true, .uplink = {0, 4e9}};
    g_autoptr(GStringChunk) strings = g_string_chunk_new(HOSTS);
    for (int host = 0; host < HOSTS; host++) {
        g_autofree char *name = host ? g_strdup_printf("n%d", host) : g_strdup("\"><script>");
        hosts[host] = (measured_host){g_string_chunk_insert(strings, name), 1, 1 + host % RACKS, {0, host ? 1e9 : 1e8}};
    }
    measured_network net = {
        .ranks = HOSTS, .host_count = HOSTS, .switch_count = RACKS + 1, .hosts = hosts, .switches = switches};

    g_autofree char *text = network_text(&net), *html = network_html(&net);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1), squares = g_strsplit(html, "<i title=", -1);
    assert_in_range(g_strv_length(lines), 5, 24);
    assert_non_null(strstr(text, "(slow)"));
    assert_int_equal(g_strv_length(squares), HOSTS + 1);
    assert_null(strstr(html, "<script"));
    assert_non_null(strstr(html, "&quot;&gt;&lt;script&gt;"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ranges_expand_to_the_same_names),
                                       cmocka_unit_test(a_thousand_hosts_fit_a_screen_and_names_stay_text)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
