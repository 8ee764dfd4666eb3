/* Each kind of file that people have gives SimGrid the same text as the clean one, or an error that names the cause. */
#include "platform/check/load.h"
#include "platform_fixture.h"

#define CLUSTER(figures) ZONE("Full", "<cluster id='c' prefix='n' suffix='' " figures "/>")
#define CLEAN CLUSTER("radical='0-7' speed='1Gf' bw='125MBps' lat='50us'")
#define EIGHT(more) ZONE("Full", RACK("n", "radical='0-7' " more))
#define SET(key, value) PLATFORM("<config><prop id='" key "' value='" value "'/></config>" RACK("n", "radical='0-1'"))
#define PAIR(routing, more) ZONE(routing, HOST("a") HOST("b") LINK("l") "" more)
#define TWO_RACKS(more) ZONE("Full", RACK("a", "radical='0-3'") RACK("b", "radical='0-3'") LINK("l") "" more)
#define JOIN(from, to, gateways) "<zoneRoute src='" from "' dst='" to "' " gateways "><link_ctn id='l'/></zoneRoute>"
#define TRACE(period, events) PAIR("Full", "<trace id='t' periodicity='" period "'>" events "</trace>")

static const struct {
    const char *typed, *clean, *note;
} same[] = {
    {"\xEF\xBB\xBF<?xml version='1.0' standalone='yes'?>\r\n" CLEAN, CLEAN, "^$"},
    {"\n<!-- a -- b ---><?xml version='1.0'?><!DOCTYPE platform SYSTEM 'surfxml.dtd'>" CLEAN, CLEAN, "^$"},
    {"<?xml version='1.0' encoding='ISO-8859-1'?>" CLUSTER("radical='0-7' speed='1Gf' bw='125MBps' lat='50\xB5s'"),
     CLEAN, "50us"},
    {CLUSTER("radical='0 – 7' speed='1gf' bw='125 MB/s' lat='50&#181;s'"), CLEAN, "0-7.*1Gf.*125MBps"},
    {"<platform version='3'><AS id='z' routing='full'><cluster id='c' prefix='n' suffix='' radical='0-7' "
     "power='1000000000' "
     "bw='1.25E8' lat='5E-5' bb_bw=''/></AS></platform>",
     CLEAN, "version 3"},
    {"<zone id='z' routing='Full'><cluster id='c' prefix='n' suffix='' radical='0-7' speed='1Gf' bw='125MBps' "
     "lat='50us'/></zone>",
     CLEAN, "fragment"},
    {EIGHT("sharing_policy='FULLDUPLEX'"), EIGHT("sharing_policy='SPLITDUPLEX'"), "^$"},
    {EIGHT("topology='fat-tree' topo_parameters='2; 4,2; 1,1; 1,1'"),
     EIGHT("topology='FAT_TREE' topo_parameters='2;4,2;1,1;1,1'"), "^$"},
    {EIGHT("topology='TORUS' topo_parameters='8,1,1'"), EIGHT("topology='TORUS' topo_parameters='8,1'"), "^$"},
    {SET("network/TCP_gamma", "1"), SET("network/TCP-gamma", "1"), "read as network/TCP-gamma"},
    {SET("smpi/async_small_thres", "64KiB"), SET("smpi/async-small-thresh", "65536"), "thresh"},
    {SET("smpi/running_power", "1E9"), SET("smpi/host-speed", "1Gf"), "host-speed"},
    {SET("precision/timing", "1e-8"), SET("surf/precision", "1e-8"), "surf/precision"},
    {SET("smpi/os", "0:1e-6; 100:2e-6:0"), SET("smpi/os", "0:1e-6:0;100:2e-6:0"), "^$"},
    {SET("network/sender_gap", "0"), PLATFORM("<config/>" RACK("n", "radical='0-1'")), "no longer"},
    {ZONE("Full", ROUTE("a", "b", "") LINK("l") HOST("a") HOST("b")),
     ZONE("Full", LINK("l") HOST("a") HOST("b") ROUTE("a", "b", "")), "^$"},
    {PAIR("Full", ROUTE("a", "b", "") ROUTE("b", "a", "")),
     PAIR("Full", ROUTE("a", "b", "symmetrical='NO'") ROUTE("b", "a", "symmetrical='NO'")), "way back"},
    {PAIR("Floyd", ROUTE("a", "a", "")), PAIR("Floyd", ROUTE("a", "a", "symmetrical='NO'")), "^$"},
    {PAIR("Full", "<link id='k' bandwidth='1Bps'/>"), PAIR("Full", "<link id='k' bandwidth='1Bps' latency='0s'/>"),
     "^$"},
    {PAIR("Full", "<storage_type id='s' size='1GB'><model_prop id='x' value='1'/></storage_type>"), PAIR("Full", ""),
     "ignored"},
    {TWO_RACKS(JOIN("a", "a", "gw_src='aa_router' gw_dst='aa_router'")), TWO_RACKS(""), "^$"},
    {TRACE("9", "1 -1\n2 1"), TRACE("-1", "\n1 0\n2 1\nPERIODICITY 9\n"), "means off"},
    {TRACE("1", "0 1\n5 0.5"), TRACE("-1", "\n0 1\n5 0.5\nLOOPAFTER 1\n"), "pause"},
};

static const char *const refused[][2] = {
    {"", "empty"},
    {"<platform>\n<zone></platform>", ":2: this is not well-formed"},
    {"<!-- caf\xE9 -->" CLEAN, "encoding.*UTF-8"},
    {"<!DOCTYPE platform [<!ENTITY x SYSTEM 'other.xml'>]>" PLATFORM("&x;"), "entities are not expanded"},
    {"<!DOCTYPE platform SYSTEM 'a.dtd'>" EIGHT("core='1&x;'"), "Entity 'x' not defined"},
    {"<platform version='2'><host id='a' power='1'/></platform>", "version 2 is too old"},
    {"<platform version='5'/>", "version '5' is unknown"},
    {"<config/>", "fragment"},
    {ZONE("RuleBased", ""), "RuleBased"},
    {ZONE("Flod", HOST("a")), "did you mean 'Floyd'"},
    {ZONE("Full", ""), "no hosts"},
    {ZONE("Full", "<hots/>"), "did you mean 'host'"},
    {ZONE("Full", "host id='a'/>"), "outside any tag"},
    {PLATFORM(HOST("a")), "<host> cannot stand in <platform>"},
    {PLATFORM("<include file='missing.xml'/>"), "cannot read .*missing.xml"},
    {PLATFORM("<include file='ftp://x'/>"), "local file"},
    {CLUSTER("radical='1-1,024' speed='1Gf' bw='1GBps' lat='1us'"), "thousands separator"},
    {CLUSTER("radical='0-7'\nspeed='1Gf'\nbw='0'\nlat='-1s'\n"), ":3: bw.*above zero.*:4: lat"},
    {CLUSTER("radical='0-7' speed='1,5Gf' bw='1GBps' lat='0s'"), "1.5Gf or 15Gf"},
    {CLUSTER("radical='0-7' speed='1Gf' bandwidth='1GBps' lat='0s'"), "did you mean 'bw'\\?$"},
    {CLUSTER("radical='0-7' speed='1Gf' lat='0s'"), "lacks the attribute bw"},
    {ZONE("Full", RACK("n", "radical='7-0'")), "radical.*write 0-7"},
    {ZONE("Full", RACK("n", "radical='0-7,3'")), "'n3' twice"},
    {ZONE("Full", RACK("n", "radical='0-2000000000'")), "limit"},
    {ZONE("Full", RACK("a", "radical='1-600000'") RACK("b", "radical='1-600000'")), "more than 1048576 hosts"},
    {EIGHT("core='0'"), "core.*from 1"},
    {EIGHT("loopback_lat='1us'"), "needs a loopback_bw"},
    {EIGHT("bb_lat='1us'"), "needs a bb_bw"},
    {EIGHT("topology='TORUS' topo_parameters='2,2'"), "8 hosts.*4 places"},
    {EIGHT("topology='FAT_TREE' topo_parameters='2;4,4;1,1;1,1'"), "8 hosts.*16 places"},
    {EIGHT("topology='FAT_TREE' topo_parameters='2;8;1;1'"), "does not describe a fat tree"},
    {EIGHT("topology='FAT_TREE' topo_parameters='2;4,2;9999,9999;1,1'"), "links, which is the limit"},
    {EIGHT("topology='DRAGONFLY' topo_parameters='4,1;1,1;2,1;1'"), "4 groups"},
    {SET("smpi/bw-facter", "0:1"), "did you mean 'smpi/bw-factor'"},
    {SET("smpi/bw-factor", "0:0"), "never arrive"},
    {SET("smpi/lat-factor", "0:1,5"), "not a number"},
    {SET("smpi/async-small-thresh", "100000"), "above smpi/send-is-detached-thresh"},
    {SET("network/model", "Vegas"), "none of SMPI"},
    {SET("smpi/bcast", "psychic"), "SimGrid cannot load.*psychic"},
    {PAIR("Full", HOST("a")), "'a' is already used"},
    {PAIR("Full", LINK("l")), "'l' is already declared"},
    {PAIR("Full", "<host id='c' speed='1f' pstate='1'/>"), "pstate 1"},
    {PAIR("Full", "<host id='c' speed='1f' state_file='missing'/>"), "no file 'missing'"},
    {PAIR("Full", HOST("carol") ROUTE("a", "carl", "")), "no host or router 'carl'; did you mean 'carol'"},
    {PAIR("Full", "<route src='a' dst='b'><link_ctn id='cable'/></route>"), "no link 'cable'"},
    {PAIR("Full", "<route src='a' dst='b'/>"), "no links"},
    {PAIR("Full", ROUTE("a", "b", "") ROUTE("a", "b", "")), "already given"},
    {PAIR("Cluster", ROUTE("a", "b", "")), "takes no <route>"},
    {PAIR("Full", RACK("n", "radical='0'")), "cannot mix"},
    {PAIR("Full", "<backbone id='k' bandwidth='1Bps' latency='0s'/>"), "routing=\"Cluster\""},
    {PAIR("Full", "<trace_connect trace='t' element='a'/>"), "no trace 't'"},
    {ZONE("Full",
          HOST("a") HOST("b") "<link id='l' bandwidth='1Bps' sharing_policy='SPLITDUPLEX'/>" ROUTE("a", "b", "")),
     "add direction"},
    {TWO_RACKS(JOIN("a", "b", "gw_src='b0' gw_dst='b1'")), "gw_src: 'b0' is in zone 'b'"},
    {TWO_RACKS(JOIN("a0", "b", "gw_src='a0' gw_dst='b1'")), "'a0' is not a zone"},
    {PLATFORM(RACK("a", "radical='0'") RACK("b", "radical='0'")), "one outermost zone"},
};

static void files_as_typed(void **state)
{
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        g_autoptr(machine) clean = load_good_text(same[i].clean);
        g_autoptr(machine) typed = load_good_text(same[i].typed);
        assert_string_equal(machine_xml(typed), machine_xml(clean));
        assert_matches(notes->str, same[i].note);
        g_autoptr(GError) error = NULL;
        if (!machine_check_settings(typed, (char *[]){NULL}, &error)) /* SimGrid itself loads it */
            fail_msg("%s: %s", same[i].typed, error->message);
    }
}

static void files_that_cannot_work(void **state)
{
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(load_text(refused[i][0], &error));
        assert_refused(error, refused[i][1]);
        assert_matches(error->message, "^/proc/self/fd/\\d+:\\d+: ");
    }
}

static void the_model_in_force(void **state)
{
    (void)state;
    g_autoptr(machine) plain = load_good_text(CLEAN);
    g_autoptr(machine) own = load_good_text(SET("network/model", "CM02"));
    g_auto(GStrv) options = machine_simgrid_options(own);
    assert_string_equal(machine_config(plain, "network/model"), "SMPI");
    assert_string_equal(machine_config(plain, "network/weight-S"), "8775");
    assert_string_equal(machine_config(own, "network/weight-S"), "0");
    assert_true(g_strv_equal((const char *const *)options, (const char *[]){"--cfg=surf/precision:1e-9", NULL}));
}

static const char *pick(GRand *dice, const char *const *choices)
{
    return choices[g_rand_int_range(dice, 0, (gint32)g_strv_length((char **)choices))];
}
#define PICK(...) pick(dice, (const char *const[]){__VA_ARGS__, NULL})

static char *random_old_platform(GRand *dice, int hosts)
{
    GString *text = g_string_new("<!-- power of an AS -->\n<platform version='3'><AS id='AS 1000' routing='Floyd'>");
    for (int i = 0; i < hosts; i++) {
        g_string_append_printf(text, "%s<!-- %d -- power=\"5E-4\" -->", PICK("", "\n", "\r\n\t"), i);
        g_string_append_printf(text, "<host id='power-%d &amp; é'%spower='%u%s'/>", i, PICK(" ", "\n   "),
                               g_rand_int(dice) / 2 + 1, PICK("", "E3", ".5 gf", "Mf"));
        g_string_append_printf(text, "<link id='%d' bandwidth='%u%s' latency='%u%s'>%s</link>", i,
                               g_rand_int(dice) / 2 + 1, PICK("", "000", " Mbit/s"), g_rand_int(dice) % 5000,
                               PICK("E-7", "µs", ".000", "ms"), PICK("", "\n"));
        g_string_append_printf(text, "<route src='power-%d &amp; é' dst='power-%d &amp; é'><link_ctn id='%d'/></route>",
                               i, i / 2, i);
    }
    return g_string_free(g_string_append(text, "<!-- last --></AS></platform><!-- after -->"), false);
}

static void upgrade_round_trips(void **state)
{
    (void)state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(7);
    for (int round = 0; round < 200; round++) {
        int hosts = 1 + round % 9;
        g_autofree char *text = random_old_platform(dice, hosts);
        g_autoptr(machine) old = load_good_text(text);
        g_autofree char *once = machine_upgraded_xml(old, ".");
        g_autoptr(machine) upgraded = load_good_text(once);
        assert_string_equal(notes->str, "");
        g_autofree char *twice = machine_upgraded_xml(upgraded, ".");
        assert_string_equal(twice, once);
        assert_string_equal(machine_xml(upgraded), machine_xml(old));
        assert_matches(once, "<!-- power of an AS -->.*\"AS 1000\".*<!-- last -->.*<!-- after -->");
        for (int i = 0; i < hosts; i++) {
            g_autofree char *kept = g_strdup_printf("<!-- %d -- power=\"5E-4\" --><host id=\"power-%d &amp; é\"", i, i);
            assert_non_null(strstr(once, kept));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(files_as_typed), cmocka_unit_test(files_that_cannot_work),
                                       cmocka_unit_test(the_model_in_force), cmocka_unit_test(upgrade_round_trips)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
