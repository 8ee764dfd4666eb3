#include "cli/command.h"
#include "cli/study_job.h"
#include "output/arrival_table.h"
#include "output/formats.h"
#include "output/model_line.h"
#include "output/table.h"
#include "slurm/queue.h"
#include "slurm/slurm.h"
#include "study/run.h"
#include "support/number_list.h"
#include "support/problem.h"
#include "support/whole_option.h"
#include "sweep/summary.h"
#include "sweep/sweep.h"

enum { NOT_GIVEN = G_MININT };

static void print_study(const study *s, const study_job *j, result_list *results, output_format format)
{
    result_list_sort(results);
    if (format != FORMAT_TABLE) {
        print_results(results, format, stdout);
        return;
    }
    print_table(results, s, stdout);
    print_arrival_line(&s->arrival, stdout);
    if (j)
        printf("\nMeasured with %s: the median of calls in which the candidates took turns.\n", j->launcher.mpi);
    else
        print_model_line(s->costs, stdout);
}

/* How studies run, and what becomes of their rows. */
typedef struct {
    const study_job *job;       /* NULL to simulate */
    const slurm_options *slurm; /* NULL to run here */
    output_format format;
    bool prints;
} study_mode;

static bool study_in_memory(const study_options *options, result_list *results, const study_mode *how, GError **error)
{
    g_auto(study) s = {0};
    g_autoptr(race) r = NULL;
    if (!study_from_options(options, &s, error) || (how->job && !(r = study_job_open_race(how->job, &s, error))))
        return false;
    s.race = r;
    for (guint i = 0; i < s.ranks->len; i++)
        if (!study_run(&s, (int)numbers_of(s.ranks)[i], numbers_of(s.sizes), (int)s.sizes->len, study_collect, results,
                       error))
            return false;
    if (how->prints)
        print_study(&s, how->job, results, how->format);
    return true;
}

static bool study_in_directory(const study_options *options, const char *dir, result_list *results,
                               const study_mode *how, GError **error)
{
    g_autoptr(store) st = store_begin(dir, options, error);
    if (!st || (how->slurm && !slurm_complete(st, how->slurm, error)))
        return false;
    const study *s = store_study(st);
    g_autoptr(race) r = NULL;
    if (how->job && !(r = study_job_open_race(how->job, s, error)))
        return false;
    store_use_race(st, r);
    for (guint i = 0; i < s->ranks->len; i++) {
        int ranks = (int)numbers_of(s->ranks)[i];
        if (!how->slurm && !store_complete(st, ranks, numbers_of(s->sizes), (int)s->sizes->len, error))
            return false;
        for (guint size = 0; size < s->sizes->len; size++)
            result_list_extend(results, store_point(st, ranks, numbers_of(s->sizes)[size]));
    }
    if (how->prints)
        print_study(s, how->job, results, how->format);
    return true;
}

static bool run_study(const study_options *options, const char *dir, result_list *results, const void *how,
                      GError **error)
{
    return dir ? study_in_directory(options, dir, results, how, error) : study_in_memory(options, results, how, error);
}

static bool run_sweep(const char *vary, const study_options *options, const char *dir, const study_mode *how,
                      GError **error)
{
    g_auto(sweep) swept = {0};
    if (!sweep_run(&swept, vary, options, dir, run_study, how, error))
        return false;
    json_auto_t *summary = sweep_summary(&swept.variation, &swept.steps, swept.trends);
    print_sweep(summary, how->format, stdout);
    if (how->format == FORMAT_TABLE) {
        print_arrival_line(&swept.variation.study.arrival, stdout);
        print_model_line(swept.variation.study.costs, stdout);
    }
    return true;
}

static bool check_slurm(bool wanted, slurm_options *slurm, const char *out, GError **error)
{
    /* Words after -- that start with an option are no launcher. */
    bool has_sbatch_options = *slurm->sbatch_options && **slurm->sbatch_options == '-';
    if (!wanted)
        return (!has_sbatch_options && slurm->most_tasks == NOT_GIVEN) ||
               bad_input(error, "--tasks and the options after -- are for Slurm; add --slurm, or leave them out");
    if (!out)
        return bad_input(error, "--slurm needs --out DIR, a directory that the nodes share");
    if (slurm->most_tasks == NOT_GIVEN)
        slurm->most_tasks = DEFAULT_TASKS;
    if (slurm->most_tasks < 1 || slurm->most_tasks > MOST_TASKS)
        return bad_input(error, "--tasks %d: give 1 to %d", slurm->most_tasks, MOST_TASKS);
    return queue_check_options(slurm->sbatch_options, error);
}

static bool run(int argc, char **argv, GError **error)
{
    g_auto(study_options) options = {0};
    g_autofree char *format_name = NULL, *out = NULL, *mpi = NULL;
    g_auto(GStrv) vary = NULL;
    gboolean on_slurm = false;
    int all_words = argc;
    char **rest = launcher_split_off(&argc, argv);
    bool has_rest = argc < all_words;
    slurm_options slurm = {.sbatch_options = rest, .most_tasks = NOT_GIVEN};
    const GOptionEntry entries[] = {
        {"algorithms", 0, 0, G_OPTION_ARG_STRING, &options.algorithms, "Only these names or globs, such as 'smpi:*'",
         "LIST"},
        {"exhaustive", 0, 0, G_OPTION_ARG_NONE, &options.exhaustive, "Run every candidate to its end, and check it",
         NULL},
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &vary,
         "Sweep a figure, as in bandwidth=0.25x..4x, latency:top=1us,5us or overhead=0,1us", "FIGURE=VALUES"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, "table (default), csv or json", "NAME"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "Keep each finished point there, and reuse those that it has",
         "DIR"},
        {"mpi", 0, 0, G_OPTION_ARG_STRING, &mpi, "openmpi, mpich or smpi (default: the launcher's)", "NAME"},
        {"slurm", 0, 0, G_OPTION_ARG_NONE, &on_slurm, "Run as a Slurm job array; sbatch gets what follows --", NULL},
        whole_option("tasks", &slurm.most_tasks, "Most tasks in that array (default 64)", "N"),
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("[-- LAUNCHER...]");
    g_option_context_set_summary(
        context, "Ranks algorithms by simulated time or, with a launcher, on the real machine. LAUNCHER is what\n"
                 "would stand before a program's name, such as `mpirun -n 96`.");
    study_options_add(context, &options);
    g_option_context_add_main_entries(context, entries, NULL);
    output_format format;
    int default_jobs = options.jobs;
    options.jobs = NOT_GIVEN;
    if (!command_parse(context, &argc, &argv, 0, error) || !parse_output_format(format_name, &format, error) ||
        !check_slurm(on_slurm, &slurm, out, error))
        return false;
    slurm.jobs_given = options.jobs != NOT_GIVEN;
    slurm.memory_given = options.memory != NULL;
    options.jobs = slurm.jobs_given ? options.jobs : default_jobs;

    if (on_slurm && mpi)
        return bad_input(error, "--slurm only simulates; for a real machine, leave it out and end with -- srun");
    g_auto(study_job) job = {0};
    study_job *j = !on_slurm && (has_rest || mpi) ? &job : NULL;
    if (vary && vary[1])
        return bad_input(error, "--vary sweeps one figure at a time; give it once");
    if (vary && j)
        return bad_input(
            error,
            "--vary only simulates; leave out the launcher, and give a --platform such as `collsim tune` leaves");
    if (j && !study_job_prepare(j, rest, mpi, out, &options, error))
        return false;
    study_mode how = {j, on_slurm ? &slurm : NULL, format, .prints = !vary};
    g_autoptr(GPtrArray) results = result_list_new();
    return vary ? run_sweep(vary[0], &options, out, &how, error) : run_study(&options, out, results, &how, error);
}

const command command_study = {"study", "Rank algorithms by simulated time, or on a real machine", run};
