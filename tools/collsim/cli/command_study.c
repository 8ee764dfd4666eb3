#include "cli/command.h"
#include "cli/study_job.h"
#include "output/arrival_table.h"
#include "output/formats.h"
#include "output/model_line.h"
#include "output/table.h"
#include "slurm/queue.h"
#include "slurm/slurm.h"
#include "study/run.h"
#include "support/problem.h"
#include "support/whole_option.h"

enum { NOT_GIVEN = G_MININT };

static bool collect(result_list *rows, void *results, GError **error)
{
    (void)error;
    result_list_extend(results, rows);
    return true;
}

static const int64_t *numbers(const GArray *list) { return (const int64_t *)(void *)list->data; }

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

/* In both, `j` is NULL to simulate. */
static bool study_in_memory(const study_options *options, const study_job *j, output_format format, GError **error)
{
    g_auto(study) s = {0};
    g_autoptr(race) r = NULL;
    if (!study_from_options(options, &s, error) || (j && !(r = study_job_open_race(j, &s, error))))
        return false;
    s.race = r;
    g_autoptr(GPtrArray) results = result_list_new();
    for (guint i = 0; i < s.ranks->len; i++)
        if (!study_run(&s, (int)numbers(s.ranks)[i], numbers(s.sizes), (int)s.sizes->len, collect, results, error))
            return false;
    print_study(&s, j, results, format);
    return true;
}

/* `slurm` is NULL to run here. */
static bool study_in_directory(const study_options *options, const study_job *j, const char *dir,
                               const slurm_options *slurm, output_format format, GError **error)
{
    g_autoptr(store) st = store_begin(dir, options, error);
    if (!st || (slurm && !slurm_complete(st, slurm, error)))
        return false;
    const study *s = store_study(st);
    g_autoptr(race) r = NULL;
    if (j && !(r = study_job_open_race(j, s, error)))
        return false;
    store_use_race(st, r);
    g_autoptr(GPtrArray) results = result_list_new();
    for (guint i = 0; i < s->ranks->len; i++) {
        int ranks = (int)numbers(s->ranks)[i];
        if (!slurm && !store_complete(st, ranks, numbers(s->sizes), (int)s->sizes->len, error))
            return false;
        for (guint size = 0; size < s->sizes->len; size++)
            result_list_extend(results, store_point(st, ranks, numbers(s->sizes)[size]));
    }
    print_study(s, j, results, format);
    return true;
}

static bool check_slurm(bool wanted, slurm_options *slurm, const char *out, GError **error)
{
    if (!wanted)
        return ((!*slurm->sbatch_options || **slurm->sbatch_options != '-') && slurm->most_tasks == NOT_GIVEN) ||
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
    if (j && !study_job_prepare(j, rest, mpi, out, &options, error))
        return false;
    return out ? study_in_directory(&options, j, out, on_slurm ? &slurm : NULL, format, error)
               : study_in_memory(&options, j, format, error);
}

const command command_study = {"study", "Rank algorithms by simulated time, or on a real machine", run};
