#include "cli/command.h"
#include "placement/applications.h"
#include "placement/map.h"
#include "platform/check/load.h"
#include "support/guard.h"
#include "support/problem.h"
#include "support/text_file.h"

/* A program, and any file among its arguments, is an input of the job that the hostfile is for. */
static void take_command_line(char **words)
{
    g_autofree char *program = *words ? g_find_program_in_path(*words) : NULL;
    guard_input(program);
    for (char **word = words; *word; word++) {
        guard_input(*word);
        if (g_str_has_prefix(*word, "--"))
            note("%s comes after a program, so it is that program's argument", *word);
    }
}

static bool run(int argc, char **argv, GError **error)
{
    g_autofree char *platform = NULL, *format = NULL, *output = NULL;
    g_auto(placement_options) options = {0};
    const GOptionEntry entries[] = {
        {"platform", 0, 0, G_OPTION_ARG_FILENAME, &platform, "The SimGrid platform", "FILE"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "What to print (default: table)", "table|csv|json|hostfile"},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Also write a hostfile for stock smpirun", "HOSTFILE"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("[-n N [PROGRAM] [: -n N [PROGRAM]]...]");
    g_option_context_set_summary(context, "Prints where each process of a job runs, in PMIx's terms.");
    g_option_context_add_main_entries(context, entries, NULL);
    placement_add_options(context, &options);
    g_autoptr(GArray) applications = applications_parse(context, argc, argv, error);
    if (!applications)
        return false;
    for (guint i = 0; i < applications->len; i++)
        take_command_line(g_array_index(applications, application, i).argv);
    if (!platform)
        return bad_input(error, "--platform is missing; see `collsim map --help`");
    g_autoptr(machine) m = machine_load(platform, error);
    g_autoptr(placement) p = m ? placement_new(m, &options, applications_ranks(applications), error) : NULL;
    if (!p || !guard_output(output, error) || !map_print(m, p, applications, format ? format : "table", error))
        return false;
    g_autofree char *hostfile = output ? map_hostfile(m, p) : NULL;
    return !output || text_write_file(output, hostfile, error);
}

const command command_map = {"map", "Show which rank runs on which host", run};
