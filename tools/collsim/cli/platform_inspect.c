/* The actions of `collsim platform` that read a platform. */
#include "cli/command.h"
#include "cli/platform_actions.h"
#include "platform/check/load.h"
#include "platform/derive/topology.h"
#include "platform/write/show.h"
#include "support/english.h"
#include "support/guard.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/text_file.h"

#include <stdio.h>

bool action_check(GOptionContext *context, int argc, char **argv, GError **error)
{
    g_autoptr(machine) m = command_parse(context, &argc, &argv, 1, error) ? machine_check(argv[1], error) : NULL;
    if (!m)
        return false;
    printf("%s: %d host%s, no errors\n", argv[1], machine_host_count(m), plural_s(machine_host_count(m)));
    return true;
}

/* GLib's options take one value each, so `--route A B` is taken out first. */
static void take_route(int *argc, char **argv, const char *ends[2])
{
    enum { ROUTE_WORDS = 3 };
    for (int i = 1; i + ROUTE_WORDS <= *argc && !ends[0]; i++)
        if (g_str_equal(argv[i], "--route")) {
            ends[0] = argv[i + 1];
            ends[1] = argv[i + 2];
            *argc -= ROUTE_WORDS;
            memmove(argv + i, argv + i + ROUTE_WORDS, (*argc - i + 1) * sizeof *argv); /* with the closing NULL */
        }
}

static char *describe(const machine *m, const char *format, const char *const ends[2], GError **error)
{
    bool is_route = ends[0] != NULL;
    if (g_str_equal(format, "dot") && !is_route)
        return machine_dot(m, error);
    if (!g_str_equal(format, "table") && !g_str_equal(format, "text") && !g_str_equal(format, "json")) {
        bad_input(error, "--format takes text%s, not '%s'", is_route ? " or json with --route" : ", json or dot",
                  format);
        return NULL;
    }
    json_auto_t *facts = is_route ? machine_route(m, ends[0], ends[1], error) : machine_summary(m, error);
    if (!facts)
        return NULL;
    if (!g_str_equal(format, "json"))
        return is_route ? route_text(facts) : summary_text(facts);
    g_autofree char *text = json_dumps(facts, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    return g_strconcat(text, "\n", NULL);
}

bool action_show(GOptionContext *context, int argc, char **argv, GError **error)
{
    g_autofree char *format = NULL, *lone_end = NULL;
    const char *ends[2] = {NULL, NULL};
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "What to print (default: text)", "text|json|dot"},
        {"route", 0, 0, G_OPTION_ARG_STRING, &lone_end, "Show only the links from one host to another", "A B"},
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
    take_route(&argc, argv, ends);
    if (!command_parse(context, &argc, &argv, 1, error))
        return false;
    if (lone_end)
        return bad_input(error, "--route takes two hosts, as in --route n0 n1");
    g_autoptr(machine) m = machine_load(argv[1], error);
    g_autofree char *text = m ? describe(m, format ? format : "text", ends, error) : NULL;
    return text && text_write_file(NULL, text, error);
}

/* Parses `FILE [-o OUT]`. */
static machine *load_for_output(GOptionContext *context, int argc, char **argv, char **output, GError **error)
{
    const GOptionEntry entries[] = {output_option(output), {0}};
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(machine) m = command_parse(context, &argc, &argv, 1, error) ? machine_load(argv[1], error) : NULL;
    return m && guard_output(*output, error) ? g_steal_pointer(&m) : NULL;
}

bool action_upgrade(GOptionContext *context, int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL;
    g_autoptr(machine) m = load_for_output(context, argc, argv, &output, error);
    if (!m)
        return false;
    g_autofree char *folder = g_path_get_dirname(names_standard_output(output) ? machine_path(m) : output);
    g_autofree char *text = machine_upgraded_xml(m, folder);
    return text_write_file(output, text, error);
}

bool action_topology(GOptionContext *context, int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL, *model_text = NULL;
    const GOptionEntry entries[] = {
        {"model", 0, 0, G_OPTION_ARG_STRING, &model_text, "default, or stock for smpirun's own costs", "NAME"}, {0}};
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(machine) m = load_for_output(context, argc, argv, &output, error);
    machine_model model;
    if (!m || !parse_model(model_text, &model, error))
        return false;
    if (model == MODEL_DEFAULT)
        machine_supply_loopbacks(m);
    g_autofree machine_costs *costs = machine_costs_new(m, model, 0);
    g_autofree char *text = machine_topology(m, costs, NULL, error);
    return text && text_write_file(output, text, error);
}
