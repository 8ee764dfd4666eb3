#include "cli/command.h"
#include "platform/topology.h"
#include "support/problem.h"
#include "support/text.h"

#include <stdio.h>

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
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, output, "Write here instead of to standard output", "OUT"}, {0}};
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

static bool topology(const char *summary, int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL;
    g_autoptr(machine) m = load_for_output(summary, argc, argv, &output, error);
    g_autofree char *text = m ? machine_topology(m, NULL, error) : NULL;
    return text && text_write_file(output, text, error);
}

static const struct {
    const char *name, *summary;
    bool (*run)(const char *summary, int argc, char **argv, GError **error);
} actions[] = {
    {"check", "List every problem of a platform", check},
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
