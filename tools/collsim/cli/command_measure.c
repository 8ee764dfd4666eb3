#include "cli/command.h"
#include "discover/discover.h"
#include "support/guard.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/text_file.h"
#include "support/units.h"

#include <stdio.h>

static const double SHORTEST_LIMIT_S = 1, LONGEST_LIMIT_S = 86400;

static void show_step(const char *step, void *user)
{
    (void)user;
    g_printerr("measuring: %s\n", step);
}

static bool read_time_limit(const char *text, double *seconds, GError **error)
{
    if (text && !parse_duration(text, seconds, error))
        return blame_option(error, "--time-limit");
    return (*seconds >= SHORTEST_LIMIT_S && *seconds <= LONGEST_LIMIT_S) ||
           bad_input(error, "--time-limit %s: give from 1s to 24h", text);
}

static bool run(int argc, char **argv, GError **error)
{
    g_autofree char *output = NULL, *mpi = NULL, *limit = NULL;
    gboolean costs_only = false;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write here instead of to standard output", "FILE"},
        {"mpi", 0, 0, G_OPTION_ARG_STRING, &mpi, "openmpi, mpich or smpi (default: the launcher's)", "NAME"},
        {"time-limit", 0, 0, G_OPTION_ARG_STRING, &limit, "Once the job has started (default: 60s)", "TIME"},
        {"costs-only", 0, 0, G_OPTION_ARG_NONE, &costs_only, "Leave the hierarchy out", NULL},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("-- LAUNCHER...");
    g_option_context_set_summary(context,
                                 "Times a real machine, and finds which hosts share a switch. LAUNCHER is what\n"
                                 "would stand before a program's name, such as `mpirun -n 96`.");
    g_option_context_add_main_entries(context, entries, NULL);
    char **words = launcher_split_off(&argc, argv);
    discover_options options = {DEFAULT_MEASURE_SECONDS, .on_step = show_step};
    launcher how;
    if (!command_parse(context, &argc, &argv, 0, error) || !read_time_limit(limit, &options.seconds, error) ||
        !launcher_init(&how, words, mpi, error))
        return false;
    for (char **word = words; *word; word++) /* such as a hostfile */
        guard_input(*word);
    if (!guard_output(output, error))
        return false;

    options.costs_only = costs_only;
    g_autoptr(measured_network) net = discover_measure(&how, &options, error);
    if (!net || !text_write_file(output, net->text, error))
        return false;
    g_autofree char *text = network_text(net);
    fputs(text, names_standard_output(output) ? stderr : stdout);
    if (!net->is_complete)
        note("the time limit cut the search for groups short, so some may be missing; raise --time-limit");
    return true;
}

const command command_measure = {"measure", "Time a real machine, and find its hierarchy", run};
