/* The actions of `collsim platform` that make a new platform, and a hostfile for it. */
#include "cli/command.h"
#include "cli/platform_actions.h"
#include "discover/discover.h"
#include "platform/check/load.h"
#include "platform/import/import.h"
#include "platform/write/generate.h"
#include "support/guard.h"
#include "support/memfile.h"
#include "support/problem.h"
#include "support/text.h"
#include "support/text_file.h"

typedef struct {
    char *platform, *hostfile, *per_host;
    int slots;
} outputs;

static void outputs_clear(outputs *to)
{
    g_free(to->platform);
    g_free(to->hostfile);
    g_free(to->per_host);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(outputs, outputs_clear)

static void add_output_options(GOptionContext *context, outputs *to)
{
    const GOptionEntry entries[] = {
        output_option(&to->platform),
        {"hostfile", 0, 0, G_OPTION_ARG_FILENAME, &to->hostfile, "Also write a hostfile of all the hosts", "FILE"},
        {"per-host", 0, 0, G_OPTION_ARG_STRING, &to->per_host, "Slots on each host of that hostfile (default: 1)", "K"},
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
}

static bool check_outputs(outputs *to, GError **error)
{
    if (!parse_count_option("per-host", to->per_host, &to->slots, error))
        return false;
    if (to->slots > 1 && !to->hostfile)
        return bad_input(error, "--per-host needs --hostfile FILE");
    if (g_strcmp0(to->hostfile, "-") == 0 && names_standard_output(to->platform))
        return bad_input(error, "the platform and the hostfile would both go to -; give each its own file");
    return guard_output(to->platform, error) && guard_output(to->hostfile, error);
}

static bool write_outputs(const outputs *to, const char *xml, const GPtrArray *hosts, GError **error)
{
    g_autoptr(GString) hostfile = g_string_new(NULL);
    for (guint i = 0; i < hosts->len; i++)
        g_string_append_printf(hostfile, "%s:%d\n", (const char *)hosts->pdata[i], to->slots);
    return text_write_file(to->platform, xml, error) &&
           (!to->hostfile || text_write_file(to->hostfile, hostfile->str, error));
}

/* Reads the new platform back, so that the hostfile has its very names. */
static GPtrArray *hosts_of(const char *xml, GError **error)
{
    char *path = memfile_new(xml, error);
    g_autoptr(machine) m = path ? machine_load(path, error) : NULL;
    memfile_free(path);
    if (!m)
        return NULL;
    GPtrArray *hosts = g_ptr_array_new_with_free_func(g_free);
    for (int host = 0; host < machine_host_count(m); host++)
        g_ptr_array_add(hosts, g_strdup(machine_host_name(m, host)));
    return hosts;
}

bool action_generate(GOptionContext *context, int argc, char **argv, GError **error)
{
    g_auto(outputs) to = {.slots = 1};
    g_auto(platform_options) options = {0};
    add_output_options(context, &to);
    platform_options_add_shape(context, &options);
    platform_options_add_hardware(context, &options);
    if (!command_parse(context, &argc, &argv, 1, error) || !check_outputs(&to, error))
        return false;
    g_autofree char *xml = platform_generate(argv[1], &options, error);
    g_autoptr(GPtrArray) hosts = xml ? hosts_of(xml, error) : NULL;
    return hosts && write_outputs(&to, xml, hosts, error);
}

/* The hostfile is the measured job's own placement. */
static bool import_measured(char **paths, const platform_options *options, outputs *to, GError **error)
{
    if (paths[1] || to->per_host || memcmp(options, &(platform_options){0}, sizeof *options) != 0)
        return bad_input(error,
                         "%s is from `collsim measure`, so it takes no other file, and no option but -o and "
                         "--hostfile",
                         paths[0]);
    g_autoptr(measured_network) net = measured_network_read(paths[0], error);
    if (!net || !check_outputs(to, error))
        return false;
    g_autoptr(fitted_platform) fitted = discover_platform(net, NULL, NULL, NULL, error);
    if (!fitted)
        return false;
    g_autofree char *text = network_text(net), *hostfile = discover_hostfile(net, NULL);
    g_printerr("%s", text);
    note_each(fitted->summary.notes);
    note("simulated times are within %.1f%% of the measured ones in the median, and %.0f%% at worst",
         100 * fitted->summary.median_error, 100 * fitted->summary.worst_error);
    return text_write_file(to->platform, fitted->xml, error) &&
           (!to->hostfile || text_write_file(to->hostfile, hostfile, error));
}

bool action_import(GOptionContext *context, int argc, char **argv, GError **error)
{
    g_auto(outputs) to = {.slots = 1};
    g_auto(platform_options) options = {0};
    g_auto(GStrv) paths = NULL;
    const GOptionEntry files[] = {{G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, NULL}, {0}};
    g_option_context_add_main_entries(context, files, NULL);
    add_output_options(context, &to);
    platform_options_add_hardware(context, &options);
    if (!command_parse(context, &argc, &argv, 0, error))
        return false;
    if (!paths)
        return bad_input(error, "a file is missing; give a topology.conf, or the output of ibnetdiscover or of "
                                "`collsim measure`");
    if (measured_network_is_in(paths[0]))
        return import_measured(paths, &options, &to, error);
    g_autoptr(imported_platform) imported = platform_import(paths, &options, error);
    if (!imported || !check_outputs(&to, error))
        return false;
    note_each(imported->remarks);
    return write_outputs(&to, imported->xml, imported->compute_hosts, error);
}
