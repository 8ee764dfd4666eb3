#include "cli/command.h"
#include "study/options.h"
#include "support/problem.h"
#include "support/units.h"
#include "tune/loop.h"

enum { DEFAULT_BUDGET_S = 240 };

/* As they were typed. */
typedef struct {
    char *platform, *hostfile, *per_host, *ranks, *measured, *mpi, *profile, *collectives, *sizes, *time, *jobs, *out;
} tune_options;

static void tune_options_clear(tune_options *o)
{
    char *all[] = {o->platform, o->hostfile,    o->per_host, o->ranks, o->measured, o->mpi,
                   o->profile,  o->collectives, o->sizes,    o->time,  o->jobs,     o->out};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        g_free(all[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tune_options, tune_options_clear)

static bool parse_options(tune_options *o, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &o->out, "The folder for the platform, the rules and the report", "DIR"},
        {"collective", 0, 0, G_OPTION_ARG_STRING, &o->collectives, "What to tune (default: six common ones)", "LIST"},
        {"sizes", 0, 0, G_OPTION_ARG_STRING, &o->sizes, "Bytes a rank (default 8..1MiB)", "LIST"},
        {"profile", 0, 0, G_OPTION_ARG_FILENAME, &o->profile, "Tune for the program that left this COLL_PROFILE",
         "FILE"},
        {"time", 0, 0, G_OPTION_ARG_STRING, &o->time, "The budget (default 240s)", "TIME"},
        {"mpi", 0, 0, G_OPTION_ARG_STRING, &o->mpi, "openmpi, mpich or smpi (default: the launcher's)", "NAME"},
        {"platform", 0, 0, G_OPTION_ARG_FILENAME, &o->platform, "The whole machine; without a launcher, only simulate",
         "FILE"},
        {"per-host", 0, 0, G_OPTION_ARG_STRING, &o->per_host, "Slots on each of its hosts", "K"},
        {"hostfile", 0, 0, G_OPTION_ARG_FILENAME, &o->hostfile, "Its hosts and slots, in simulation", "FILE"},
        {"np", 0, 0, G_OPTION_ARG_STRING, &o->ranks, "The ranks of the job, in simulation (default: up to 512)", "N"},
        {"measured", 0, 0, G_OPTION_ARG_FILENAME, &o->measured, "What coll-measure printed; you then run the races",
         "FILE"},
        {"jobs", 0, 0, G_OPTION_ARG_STRING, &o->jobs, "Simulations at a time (default: one a core)", "N"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("[-- LAUNCHER...]");
    g_option_context_set_summary(context, "Measures a machine, races algorithms on it, and writes rules for the "
                                          "drop-in.\n\n  collsim tune --out tuned -- mpirun -n 96");
    g_option_context_add_main_entries(context, entries, NULL);
    return command_parse(context, &argc, &argv, 0, error);
}

static bool parse_count(const char *option, const char *text, int most, int *count, GError **error)
{
    gint64 number = *count;
    if (text && !g_ascii_string_to_signed(text, 10, 1, most, &number, NULL))
        return bad_input(error, "%s %s: give a whole number from 1 to %d", option, text, most);
    *count = (int)number;
    return true;
}

static bool check_combination(const tune_options *o, bool has_launcher, GError **error)
{
    bool is_real = has_launcher || o->measured;
    if (!o->out)
        return bad_input(error, "--out DIR is missing; see `%s --help`", g_get_prgname());
    if (!is_real && !o->platform)
        return bad_input(error, "give a launcher, as in `-- mpirun -n 96`, or else --platform FILE to simulate");
    if (is_real && (o->hostfile || o->ranks))
        return bad_input(error, "the job's ranks and hosts are the launcher's; leave out --np and --hostfile");
    return true;
}

static bool parse_budget(const char *text, tune_request *r, GError **error)
{
    if (text && !parse_duration(text, &r->budget_s, error))
        return blame_option(error, "--time");
    return r->budget_s >= 1 || bad_input(error, "--time %s: give at least 1s", text);
}

static bool run(int argc, char **argv, GError **error)
{
    char **words = launcher_split_off(&argc, argv);
    g_auto(tune_options) o = {0};
    if (!parse_options(&o, argc, argv, error) || !check_combination(&o, *words, error))
        return false;
    launcher how;
    tune_request r = {.folder = o.out,
                      .platform = o.platform,
                      .placement = {.hostfile = o.hostfile},
                      .launcher = *words ? &how : NULL,
                      .measured = o.measured,
                      .profile = o.profile,
                      .collectives = o.collectives,
                      .sizes = o.sizes,
                      .budget_s = DEFAULT_BUDGET_S,
                      .jobs = (int)MIN(g_get_num_processors(), MOST_JOBS)};
    if (!parse_count("--per-host", o.per_host, MOST_RANKS, &r.placement.per_host, error) ||
        !parse_count("--np", o.ranks, MOST_RANKS, &r.ranks, error) ||
        !parse_count("--jobs", o.jobs, MOST_JOBS, &r.jobs, error) || !parse_budget(o.time, &r, error) ||
        !(*words ? launcher_init(&how, words, o.mpi, error) : !o.mpi || parse_mpi(o.mpi, &r.mpi, error)))
        return false;
    r.mpi = *words ? how.mpi : r.mpi;
    return tune(&r, error);
}

const command command_tune = {"tune", "Measure a machine, and write rules that make its MPI jobs faster", run};
