#include "platform_fixture.h"

#include "placement/placement.h"

#define TWELVE ZONE("Full", RACK("n", "radical='11,0-10' loopback_bw='1GBps'"))

/* Gives the host of each rank, separated by spaces. */
static char *place(const char *platform, const char *hostfile, placement_options options, int ranks, GError **error)
{
    g_autoptr(machine) m = load_good_text(platform);
    options.hostfile = hostfile ? memfile_new(hostfile, NULL) : NULL;
    g_autoptr(placement) p = placement_new(m, &options, ranks, error);
    memfile_free(options.hostfile);
    return p ? g_strchomp(g_strdelimit(placement_hostfile(p, m), "\n", ' ')) : NULL;
}

static void assert_placed(const char *platform, const char *hostfile, placement_options options, int ranks,
                          const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *hosts = place(platform, hostfile, options, ranks, &error);
    assert_string_equal(error ? error->message : hosts, expected);
}

static void assert_not_placed(const char *platform, const char *hostfile, int ranks, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    assert_null(place(platform, hostfile, (placement_options){0}, ranks, &error));
    assert_refused(error, pattern);
}

static const placement_options plain = {0};

static void hostfile_forms(void **state)
{
    (void)state;
    static const char *const forms[] = {"n1\nn1\nn2\nn2\n",
                                        "n1:2\nn2:2",
                                        "n1 slots=2\nn2\tslots = 2 max_slots=8\n",
                                        "n[1-2]:2",
                                        "n[1,2] slots=2",
                                        "n1:2,n2:2",
                                        "[0-99999]@n[1-2]:2",
                                        "n[1–2]:2",
                                        "\xEF\xBB\xBF# caf\xE9\r\n\r\n n1 : 2  # busy\r\nn2:2 \r\n",
                                        "n1:2\rn3:0\rme@n2:2 ifhn=x\r",
                                        "n1\u00a0slots=2\nn2 max_slots=2"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_placed(TWELVE, forms[i], plain, 0, "n1 n1 n2 n2");
    assert_placed(ZONE("Full", RACK("r1-0", "radical='8-9'")), "r[1]-[08-09]", plain, 0, "r1-08 r1-09");
    assert_placed(ZONE("Full", HOST("big host")), "big host:2", plain, 0, "big host big host");
    assert_placed(ZONE("Full", RACK("c−", "radical='0-1'")), "c-1", plain, 0, "c−1");
}

static void bad_hostfiles(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"n1\r\nn2:x\r\n", ":2: 'x' is not a number of slots"},
                                           {"n1\n\nm10\n", ":3: .*'m10'; did you mean 'n10'"},
                                           {"n1 4", "HOST:4"},
                                           {"n1:-1", "not a number"},
                                           {"n1:2 slots=3", "both as 2 and as 3"},
                                           {"n1 slts=3", "unknown option"},
                                           {"n[3-1]", "rising"},
                                           {"n[1-2", "never closed"},
                                           {"n[0-2000000000]", "no host 'n12'"},
                                           {"# nothing\n", "no slots"},
                                           {"n\xE9", "UTF-8"},
                                           {"n1:1048576\nn2", "from 1 to 1048576 ranks"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_not_placed(TWELVE, cases[i][0], 0, cases[i][1]);
    assert_not_placed(TWELVE, "n[0-7]", 16, "16 ranks do not fit the 8 slots.*--oversubscribe");
}

static void mappings(void **state)
{
    (void)state;
    assert_placed(TWELVE, NULL, plain, 0, "n0 n1 n2 n3 n4 n5 n6 n7 n8 n9 n10 n11");
    assert_placed(TWELVE, NULL, (placement_options){.per_host = 2}, 3, "n0 n0 n1");
    assert_placed(TWELVE, "n3:2\nn1\nn3\n", plain, 4, "n3 n3 n1 n3");
    assert_placed(TWELVE, "n3:2\nn1\nn2:2\nn3\n", (placement_options){.map_by = "node"}, 6, "n3 n1 n2 n3 n2 n3");
    assert_placed(TWELVE, "n3:2\nn1\n", (placement_options){.oversubscribe = true}, 5, "n3 n3 n1 n3 n3");
}

static void random_mapping_is_a_seeded_shuffle(void **state)
{
    (void)state;
    g_autoptr(GHashTable) orders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int seed = 0; seed < 150; seed++) {
        placement_options options = {.map_by = "random", .seed = seed};
        char *order = place(TWELVE, "n1:2\nn5:0\nn2\nn3\n", options, 4, NULL);
        assert_placed(TWELVE, "n1:2\nn5:0\nn2\nn3\n", options, 4, order);
        assert_matches(order, "^(?=.*n1.*n1)(?=.*n2)(?=.*n3)");
        g_hash_table_add(orders, order);
    }
    assert_int_equal(g_hash_table_size(orders), 12);
}

#define CHAIN(routing, way) \
    ZONE(routing, HOST("a") HOST("b") HOST("c") HOST("d") LINK("l") ROUTE("a", "b", "") ROUTE("b", "c", way))

static void missing_routes(void **state)
{
    (void)state;
    assert_placed(CHAIN("Full", ""), "a\nb", plain, 0, "a b");
    assert_placed(CHAIN("Dijkstra", ""), "a\nc", plain, 0, "a c");
    assert_not_placed(CHAIN("Full", ""), "a\nc", 0, ":1: there is no route from 'a' to 'c'");
    assert_not_placed(CHAIN("Floyd", ""), "a\nd", 0, "no route from 'a' to 'd'");
    assert_not_placed(CHAIN("Dijkstra", "symmetrical='NO'"), "a\nc", 0, "each way");
    assert_not_placed(ZONE("None", HOST("a") HOST("b")), NULL, 0, "other than None");
    assert_not_placed(ZONE("Cluster", HOST("a") HOST("b")), NULL, 0, "host_link");
    const char *gated = ZONE(
        "Full",
        "<zone id='y' routing='Full'>" HOST("a") HOST("b") "<router id='g'/>" LINK("l")
            ROUTE("a", "g", "") "</zone>" RACK(
                "c", "radical='0'") "<zoneRoute src='c' dst='y' gw_src='c0' gw_dst='g'><link_ctn id='l'/></zoneRoute>");
    assert_placed(gated, "a\nc0", plain, 0, "a c0");
    assert_not_placed(gated, "b\nc0", 0, "between 'b' and the gateway 'g'");
    const char *const apart[] = {ZONE("Full", RACK("a", "radical='0-1'") RACK("b", "radical='0-1'")),
                                 ZONE("Floyd", RACK("a", "radical='0-1'") RACK("b", "radical='0-1'")),
                                 ZONE("Dijkstra", RACK("a", "radical='0-1'") RACK("b", "radical='0-1'")),
                                 ZONE("Vivaldi", RACK("a", "radical='0-1'") RACK("b", "radical='0-1'"))};
    for (size_t i = 0; i < G_N_ELEMENTS(apart); i++) {
        assert_placed(apart[i], NULL, plain, 2, "a0 a1");
        assert_not_placed(apart[i], NULL, 3, "no route from 'a0' to 'b0'.*zoneRoute");
    }
}

static void hosts_that_cannot_serve(void **state)
{
    (void)state;
    assert_placed(ZONE("Full", RACK("n", "radical='0-3'")), "n0:2", plain, 0, "n0 n0");
    assert_matches(notes->str, "no loopback, so their messages cross the network");
    assert_placed(CHAIN("Full", ""), "a:2", plain, 0, "a a");
    assert_string_equal(notes->str, "");
    assert_not_placed(ZONE("Full", RACK("n", "radical='0-3' topology='TORUS' topo_parameters='2,2'")), "n0:2", 0,
                      "add loopback_bw");
    assert_not_placed(CHAIN("Dijkstra", ""), "d:2", 0, "to itself");
    assert_not_placed(
        ZONE("Cluster",
             HOST("a") "<link id='l' bandwidth='54Mbps' sharing_policy='WIFI'/><host_link id='a' up='l' down='l'/>"),
        NULL, 0, "Wi-Fi");
    assert_not_placed(ZONE("Wifi", HOST("a") "<link id='l' bandwidth='54Mbps'/>"), NULL, 0, "Wi-Fi");
    assert_not_placed(ZONE("Full", HOST("a") "<trace id='t' periodicity='-1'>0 0\n5 1</trace><trace_connect "
                                             "kind='HOST_AVAIL' trace='t' element='a'/>"),
                      NULL, 0, "off at the start");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hostfile_forms), cmocka_unit_test(bad_hostfiles),
        cmocka_unit_test(mappings),       cmocka_unit_test(random_mapping_is_a_seeded_shuffle),
        cmocka_unit_test(missing_routes), cmocka_unit_test(hosts_that_cannot_serve)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
