/* `collsim platform fit`. */
#include "cli/command.h"
#include "cli/platform_actions.h"
#include "discover/discover.h"
#include "fit/fit.h"
#include "fit/read/read.h"
#include "platform/derive/costs.h"
#include "support/guard.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/text_file.h"

/* The result of `collsim measure`, which also says where its ranks were. */
static bool read_network(measurements *all, const char *path, measured_network **net, GError **error)
{
    if (*net)
        return bad_input(error, "%s and %s are both from `collsim measure`; give one", (*net)->source, path);
    if ((*net = measured_network_read(path, error)))
        discover_add_measurements(*net, all);
    return *net;
}

/* A place other than PLACE_UNKNOWN overrides what the files say. */
static bool read_files(measurements *all, char **paths, pair_place place, measured_network **net, GError **error)
{
    guint first = all->pair_runs->len;
    for (char **path = paths; path && *path; path++) {
        bool is_network = place == PLACE_UNKNOWN && measured_network_is_in(*path);
        if (!(is_network ? read_network(all, *path, net, error) : measurements_read(all, *path, error)))
            return false;
    }
    for (guint i = first; i < all->pair_runs->len && place != PLACE_UNKNOWN; i++)
        g_array_index(all->pair_runs, pair_run, i).place = place;
    return true;
}

/* Without a hostfile, only the hosts that the measurements need have to reach each other. */
static placement *place_ranks(const machine *m, const placement_options *options, const measurements *all,
                              GError **error)
{
    int per_host = MAX(1, options->per_host);
    int ranks = machine_host_count(m) > 1 ? per_host + 1 : per_host;
    for (guint i = 0; i < all->collective_times->len; i++)
        ranks = MAX(ranks, g_array_index(all->collective_times, collective_time, i).ranks);
    bool takes_all = options->hostfile && !options->oversubscribe;
    return placement_new(m, options, takes_all ? 0 : ranks, error);
}

/* A hostfile with just a benchmark's ranks says where it ran. OSU pairs rank i with rank i + pairs. */
static void place_pairs(measurements *all, const placement *placed)
{
    for (guint i = 0; i < all->pair_runs->len; i++) {
        pair_run *run = &g_array_index(all->pair_runs, pair_run, i);
        if (run->place == PLACE_UNKNOWN && placed->ranks == 2 * run->pairs)
            run->to = run->pairs;
    }
}

static bool fit_to_file(fit_request request, const char *output, GError **error)
{
    bool is_piped = names_standard_output(output);
    g_autofree char *folder = is_piped ? NULL : g_path_get_dirname(output);
    request.folder = folder;
    note_each(request.measured->notes);
    g_autoptr(fitted_platform) fitted = platform_fit(&request, error);
    if (!fitted || !text_write_file(output, fitted->xml, error))
        return false;
    note_each(fitted->summary.notes);
    fit_summary_print(&fitted->summary, is_piped ? stderr : stdout);
    return true;
}

bool action_fit(GOptionContext *context, int argc, char **argv, GError **error)
{
    g_auto(GStrv) anywhere = NULL, inside = NULL, between = NULL;
    g_autofree char *output = NULL;
    g_auto(placement_options) options = {0};
    const GOptionEntry entries[] = {
        {"to", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &anywhere,
         "The output of `collsim measure`, OSU or IMB, or a CSV of collective times; may be repeated", "FILE"},
        {"to-inside", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &inside, "The same, of a benchmark that ran inside a host",
         "FILE"},
        {"to-between", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &between, "The same, of one that ran between hosts", "FILE"},
        output_option(&output),
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
    placement_add_options(context, &options);
    if (!command_parse(context, &argc, &argv, 1, error))
        return false;
    if (!anywhere && !inside && !between)
        return bad_input(error, "--to FILE is missing; see `%s --help`", g_get_prgname());

    g_autoptr(machine) m = machine_load_for(argv[1], MODEL_DEFAULT, error);
    g_autoptr(measurements) all = measurements_new();
    g_autoptr(measured_network) net = NULL;
    if (!m || !read_files(all, anywhere, PLACE_UNKNOWN, &net, error) ||
        !read_files(all, inside, PLACE_INSIDE_A_HOST, &net, error) ||
        !read_files(all, between, PLACE_BETWEEN_HOSTS, &net, error))
        return false;
    if (net && options.hostfile)
        note("--hostfile is not used, since %s says where its ranks were", net->source);
    g_autoptr(placement) placed = net ? discover_placement(net, m, error) : place_ranks(m, &options, all, error);
    if (!placed || !guard_output(output, error))
        return false;
    if (options.hostfile)
        place_pairs(all, placed);
    return fit_to_file((fit_request){m, placed, .measured = all}, output, error);
}
