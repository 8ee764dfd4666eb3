#include "cli/command.h"
#include "platform/check/load.h"
#include "platform/derive/topology.h"
#include "platform/write/generate.h"
#include "platform/write/show.h"
#include "support/memfile.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/units.h"

#include <stdio.h>

#define OUTPUT_OPTION(path)                                                                              \
    {                                                                                                    \
        "output", 'o', 0, G_OPTION_ARG_FILENAME, path, "Write here instead of to standard output", "OUT" \
    }

static GOptionContext *new_context(const char *operands, const char *summary, const GOptionEntry *entries)
{
    GOptionContext *context = g_option_context_new(operands);
    g_option_context_set_summary(context, summary);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);
    return context;
}

/* Parses `FILE [-o OUT]`. */
static machine *load_for_output(const char *summary, int argc, char **argv, char **output, GError **error)
{
    const GOptionEntry entries[] = {OUTPUT_OPTION(output), {0}};
    g_autoptr(GOptionContext) context = new_context("FILE", summary, entries);
    return command_parse(context, &argc, &argv, 1, error) ? machine_load(argv[1], error) : NULL;
}

static bool check(const char *summary, int argc, char **argv, GError **error)
{
    g_autoptr(GOptionContext) context = new_context("FILE", summary, NULL);
    g_autoptr(machine) m = command_parse(context, &argc, &argv, 1, error) ? machine_check(argv[1], error) : NULL;
    if (m)
        printf("%s: %d host%s, no errors\n", argv[1], machine_host_count(m), machine_host_count(m) == 1 ? "" : "s");
    return m;
}

/* GLib's options take one value each, so `--route A B` is taken out first. */
static void take_route(int *argc, char **argv, const char *ends[2])
{
    for (int i = 1; i + 2 < *argc && !ends[0]; i++)
        if (g_str_equal(argv[i], "--route")) {
            ends[0] = argv[i + 1];
            ends[1] = argv[i + 2];
            memmove(argv + i, argv + i + 3, (*argc - i - 2) * sizeof *argv);
            *argc -= 3;
        }
}

static char *describe(const machine *m, const char *format, const char *const ends[2], GError **error)
{
    if (g_str_equal(format, "dot") && !ends[0])
        return machine_dot(m, error);
    if (!g_str_equal(format, "table") && !g_str_equal(format, "text") && !g_str_equal(format, "json")) {
        bad_input(error, "--format takes text%s, not '%s'", ends[0] ? " or json with --route" : ", json or dot",
                  format);
        return NULL;
    }
    json_auto_t *facts = ends[0] ? machine_route(m, ends[0], ends[1], error) : machine_summary(m, error);
    if (!facts || !g_str_equal(format, "json"))
        return facts ? (ends[0] ? route_text : summary_text)(facts) : NULL;
    g_autofree char *text = json_dumps(facts, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    return g_strconcat(text, "\n", NULL);
}

static bool show(const char *summary, int argc, char **argv, GError **error)
{
    g_autofree char *format = NULL, *lone_end = NULL;
    const char *ends[2] = {NULL, NULL};
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "What to print (default: text)", "text|json|dot"},
        {"route", 0, 0, G_OPTION_ARG_STRING, &lone_end, "Show only the links from one host to another", "A B"},
        {0}};
    g_autoptr(GOptionContext) context = new_context("FILE", summary, entries);
    take_route(&argc, argv, ends);
    if (!command_parse(context, &argc, &argv, 1, error))
        return false;
    if (lone_end)
        return bad_input(error, "--route takes two hosts, as in --route n0 n1");
    g_autoptr(machine) m = machine_load(argv[1], error);
    g_autofree char *text = m ? describe(m, format ? format : "text", ends, error) : NULL;
    return text && text_write_file(NULL, text, error);
}

/* Reads the new platform back, so that the hostfile has its very names. */
static char *matching_hostfile(const char *xml, int slots, GError **error)
{
    char *path = memfile_new(xml, error);
    g_autoptr(machine) m = path ? machine_load(path, error) : NULL;
    memfile_free(path);
    if (!m)
        return NULL;
    GString *text = g_string_new(NULL);
    for (int host = 0; host < machine_host_count(m); host++)
        g_string_append_printf(text, "%s:%d\n", machine_host_name(m, host), slots);
    return g_string_free(text, false);
}

static bool generate(const char *summary, int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL, *hostfile = NULL;
    int slots = 1;
    g_auto(blueprint) plan = {0};
    const GOptionEntry entries[] = {
        OUTPUT_OPTION(&output),
        {"hostfile", 0, 0, G_OPTION_ARG_FILENAME, &hostfile, "Also write a hostfile of all the hosts", "FILE"},
        {"per-host", 0, 0, G_OPTION_ARG_INT, &slots, "Slots on each host of that hostfile (default: 1)", "K"},
        {0}};
    g_autoptr(GOptionContext) context =
        new_context("crossbar|backbone|cabinets|fattree|torus|dragonfly", summary, entries);
    blueprint_add_options(context, &plan);
    if (!command_parse(context, &argc, &argv, 1, error))
        return false;
    if (slots < 1 || slots > MOST_RANKS || (slots > 1 && !hostfile))
        return bad_input(error, "--per-host takes a number from 1 to %d, and needs --hostfile FILE", MOST_RANKS);
    if (hostfile && g_str_equal(hostfile, output ? output : "-"))
        return bad_input(error, "the platform and the hostfile would both go to %s; give each its own file", hostfile);
    g_autofree char *xml = platform_generate(argv[1], &plan, error);
    g_autofree char *hosts = xml ? matching_hostfile(xml, slots, error) : NULL;
    return hosts && text_write_file(output, xml, error) && (!hostfile || text_write_file(hostfile, hosts, error));
}

static bool upgrade(const char *summary, int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL;
    g_autoptr(machine) m = load_for_output(summary, argc, argv, &output, error);
    if (!m)
        return false;
    g_autofree char *folder = g_path_get_dirname(output && !g_str_equal(output, "-") ? output : machine_path(m));
    g_autofree char *text = machine_upgraded_xml(m, folder);
    return text_write_file(output, text, error);
}

static bool is_same_file(const char *a, const char *b)
{
    g_autofree char *first = realpath(a, NULL), *second = realpath(b, NULL);
    return first && g_strcmp0(first, second) == 0;
}

static bool topology(const char *summary, int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL;
    g_autoptr(machine) m = load_for_output(summary, argc, argv, &output, error);
    if (m && output && is_same_file(output, machine_path(m)))
        return bad_input(error, "the topology would overwrite the platform %s; give another file to -o", output);
    g_autofree machine_costs *costs = m ? machine_costs_new(m, MODEL_DEFAULT, 0) : NULL;
    g_autofree char *text = m ? machine_topology(m, costs, NULL, error) : NULL;
    return text && text_write_file(output, text, error);
}

static const struct {
    const char *name, *summary;
    bool (*run)(const char *summary, int argc, char **argv, GError **error);
} actions[] = {
    {"check", "List every problem of a platform", check},
    {"show", "Describe a platform's hosts, zones, levels and model", show},
    {"generate", "Write a platform, and a hostfile for it, from a few options", generate},
    {"upgrade", "Rewrite a platform as version 4.1, with units, for stock smpirun", upgrade},
    {"topology", "Write the description of a machine that libcoll reads from COLL_TOPOLOGY", topology},
};

static bool run(int argc, char **argv, GError **error)
{
    if (argc < 2)
        return bad_input(error, "an action is missing; see `collsim platform --help`");
    bool help = g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h");
    if (help)
        puts("Usage: collsim platform ACTION [OPTIONS]\n");
    spelling guess = {.typed = argv[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (help)
            printf("  %-10s%s\n", actions[i].name, actions[i].summary);
        spelling_offer(&guess, actions[i].name);
        if (g_str_equal(argv[1], actions[i].name)) {
            g_autofree char *name = g_strconcat("collsim platform ", argv[1], NULL);
            g_set_prgname(name);
            return actions[i].run(actions[i].summary, argc - 1, argv + 1, error);
        }
    }
    g_autofree char *advice = spelling_advice(&guess, "see `collsim platform --help`");
    return help || bad_input(error, "unknown action '%s'; %s", argv[1], advice);
}

const command command_platform = {"platform", "Check, show, upgrade or generate a platform, or derive its topology",
                                  run};
