#include "cli/command.h"
#include "job/job.h"
#include "platform/check/load.h"
#include "platform/derive/costs.h"
#include "rules/rules.h"
#include "support/memfile.h"
#include "support/problem.h"

/* The processes read a copy, since a pipe can be read only once and a program may change its directory. */
static bool offer_rules(const char *path, GError **error)
{
    reason why;
    rule_book *book = rules_from_file(path, &why);
    if (!book)
        return bad_input(error, "%s", why.text);
    g_autofree char *text = json_dumps(book->document, JSON_COMPACT), *copy = memfile_new(text, error);
    rules_free(book);
    return copy && g_setenv("COLL_RULES", copy, true);
}

static bool run(int argc, char **argv, GError **error)
{
    g_autofree char *platform = NULL, *rules = NULL, *model_text = NULL;
    g_auto(GStrv) settings = NULL;
    gboolean verbose = false;
    g_auto(placement_options) options = {0};
    const GOptionEntry entries[] = {
        {"platform", 0, 0, G_OPTION_ARG_FILENAME, &platform, "The SimGrid platform", "FILE"},
        {"rules", 0, 0, G_OPTION_ARG_FILENAME, &rules,
         "Serve collectives by these rules, from `collsim tune` or `export`", "FILE"},
        {"model", 0, 0, G_OPTION_ARG_STRING, &model_text, "default, or stock for smpirun's own times", "NAME"},
        {"cfg", 0, 0, G_OPTION_ARG_STRING_ARRAY, &settings, "A SimGrid setting; may be repeated", "KEY:VALUE"},
        {"verbose", 0, 0, G_OPTION_ARG_NONE, &verbose, "Show SimGrid's log", NULL},
        {0}};
    g_autoptr(GOptionContext) context =
        g_option_context_new("-n N PROGRAM [ARGUMENT...] [: -n N PROGRAM [ARGUMENT...]]...");
    g_option_context_set_summary(context, "Runs programs built with smpicc as one job, with one MPI_COMM_WORLD.");
    g_option_context_add_main_entries(context, entries, NULL);
    placement_add_options(context, &options);
    g_autoptr(GArray) applications = applications_parse(context, argc, argv, error);
    if (!applications)
        return false;
    if (!platform)
        return bad_input(error, "--platform is missing; give it before the first program");
    machine_model model;
    if (!parse_model(model_text, &model, error))
        return false;
    if (rules && !offer_rules(rules, error))
        return false;
    bool needs_drop_in = rules || g_getenv("COLL_PROFILE");
    g_autofree char *layer = needs_drop_in ? job_module_path("dropin.so") : NULL;
    g_autoptr(machine) m = machine_load_for(platform, model, error);
    if (!m || !machine_check_settings(m, settings, error))
        return false;
    g_autoptr(placement) p = placement_new(m, &options, applications_ranks(applications), error);
    g_autofree machine_costs *costs = machine_costs_new(m, model, 0);
    machine_costs_override(costs, settings);
    return p && job_run(&(job){m, costs, p, applications, settings, layer, verbose}, error);
}

const command command_exec = {"exec", "Run smpicc programs as one job on a simulated machine", run};
