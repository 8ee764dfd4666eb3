/* The topology is compared with what SimGrid itself routes, and with trees whose figures are known. */
#include "platform_fixture.h"

#include "platform/check/load.h"
#include "platform/derive/topology.h"
#include "platform/write/generate.h"
#include "platform/write/show.h"

#include <math.h>

typedef struct {
    double latency, bandwidth;
} path;

static json_t *read_topology(const machine *m, const int *ranks_on_host)
{
    g_autofree machine_costs *costs = machine_costs_new(m, MODEL_STOCK, 0);
    g_autofree char *text = machine_topology(m, costs, ranks_on_host, NULL);
    json_t *topology = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(topology);
    return topology;
}

static const json_t *parent_of(const json_t *topology, const json_t *entry)
{
    const char *name = json_string_value(json_is_string(entry) ? entry : json_object_get(entry, "in"));
    return name ? json_object_get(json_object_get(topology, "groups"), name) : NULL;
}

static int depth_of(const json_t *topology, const json_t *entry)
{
    return entry ? 1 + depth_of(topology, parent_of(topology, entry)) : 0;
}

static path tree_path(const json_t *topology, const char *from, const char *to)
{
    const json_t *hosts = json_object_get(topology, "hosts");
    const json_t *ends[] = {json_object_get(hosts, from), json_object_get(hosts, to)};
    path sum = {0, INFINITY};
    while (ends[0] != ends[1]) {
        const json_t **lower = &ends[depth_of(topology, ends[1]) > depth_of(topology, ends[0])];
        const json_t *parent = parent_of(topology, *lower), *link = json_object_get(*lower, "uplink");
        link = link ? link : json_object_get(parent, "links");
        sum.latency += json_number_value(json_object_get(link, "latency"));
        if (json_object_get(link, "bandwidth"))
            sum.bandwidth = MIN(sum.bandwidth, json_number_value(json_object_get(link, "bandwidth")));
        *lower = parent;
    }
    return sum;
}

static void assert_close(double found, double expected)
{
    if (!(fabs(found - expected) <= 1e-6 * expected))
        fail_msg("%g is not %g", found, expected);
}

enum { MOST_POINTS = 40 };

/* Some points are hosts, inner ones too, and the rest routers. The last two are always hosts. */
static void check_random_tree(GRand *dice, int points)
{
    int parents[MOST_POINTS];
    bool is_host[MOST_POINTS];
    path up[MOST_POINTS];
    g_autoptr(GString) text =
        g_string_new("<platform version='4.1'><config><prop id='smpi/lat-factor' value='0:2'/></config>");
    g_string_append_printf(text, "<zone id='z' routing='%s'>", points % 2 ? "Floyd" : "Dijkstra");
    for (int i = 0; i < points; i++) {
        parents[i] = i ? g_rand_int_range(dice, 0, i) : -1;
        is_host[i] = g_rand_int_range(dice, 0, 3) || i >= points - 2;
        up[i] = (path){g_rand_int_range(dice, 0, 4) * g_rand_int_range(dice, 1, 500) * 1e-6,
                       g_rand_int_range(dice, 1, 9) * 1e8};
    }
    for (int i = points - 1; i >= 0; i--) {
        g_string_append_printf(text, "<%s id='%d'/>", is_host[i] ? "host speed='1f'" : "router", i);
        if (i)
            g_string_append_printf(
                text,
                "<link id='%d' latency='%gs' bandwidth='%gBps'/><route src='%d' dst='%d'><link_ctn id='%d'/></route>",
                i, up[i].latency, up[i].bandwidth, i, parents[i], i);
    }
    g_autoptr(machine) m = load_good_text(g_string_append(text, "</zone></platform>")->str);
    json_auto_t *topology = read_topology(m, NULL);
    for (int a = 0; a < machine_host_count(m); a++)
        for (int b = 0; b < a; b++) {
            int ends[] = {(int)strtol(machine_host_name(m, a), NULL, 10),
                          (int)strtol(machine_host_name(m, b), NULL, 10)};
            path real = {0, INFINITY}, found = tree_path(topology, machine_host_name(m, a), machine_host_name(m, b));
            for (int *lower; ends[0] != ends[1]; *lower = parents[*lower]) {
                lower = &ends[ends[1] > ends[0]];
                real = (path){real.latency + up[*lower].latency, MIN(real.bandwidth, up[*lower].bandwidth)};
            }
            assert_close(found.latency, 2 * real.latency);
            assert_close(found.bandwidth, real.bandwidth);
        }
}

static void routed_trees_are_found_exactly(void **state)
{
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(8);
    for (int points = 2; points <= MOST_POINTS; points++)
        check_random_tree(dice, points);
}

static void clusters_agree_with_simgrid(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"crossbar", "8"}, {"backbone", "8"}, {"cabinets", "4x2"}, {"cabinets", "2x4"}, {"fattree", "2x2x2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *xml = platform_generate(cases[i][0], &(platform_options){.shape = (char *)cases[i][1]}, NULL);
        g_autoptr(machine) m = load_good_text(xml);
        json_auto_t *topology = read_topology(m, NULL);
        for (int host = 1; host < 8; host *= 2) {
            json_auto_t *route = machine_route(m, "n0", machine_host_name(m, host), NULL);
            path found = tree_path(topology, "n0", machine_host_name(m, host));
            assert_close(found.latency, json_number_value(json_object_get(route, "latency")));
            assert_close(found.bandwidth, json_number_value(json_object_get(route, "bandwidth")));
        }
    }
}

static void a_placement_only_leaves_hosts_out(void **state)
{
    (void)state;
    g_autoptr(machine) m = machine_load(SOURCE_DIR "/platforms/dragonfly.xml", NULL);
    json_auto_t *whole = read_topology(m, NULL), *part = read_topology(m, (int[96]){[7] = 1, [90] = 2});
    assert_true(json_equal(json_object_get(whole, "groups"), json_object_get(part, "groups")));
    g_autofree char *hosts = json_dumps(json_object_get(part, "hosts"), JSON_COMPACT);
    assert_string_equal(hosts, "{\"n7\":\"g5\",\"n90\":\"g43\"}");
}

static void unconnected_parts_hang_from_the_root(void **state)
{
    (void)state;
    g_autoptr(machine) m =
        load_good_text(ZONE("Floyd", RACK("a", "radical='0-1'") RACK("b", "radical='0-1'") RACK("c", "radical='0-1'")));
    json_auto_t *topology = read_topology(m, NULL);
    assert_int_equal(json_object_size(json_object_get(topology, "groups")), 4);
    assert_int_equal(depth_of(topology, json_object_get(json_object_get(topology, "hosts"), "c1")), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routed_trees_are_found_exactly), cmocka_unit_test(clusters_agree_with_simgrid),
        cmocka_unit_test(a_placement_only_leaves_hosts_out), cmocka_unit_test(unconnected_parts_hang_from_the_root)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
