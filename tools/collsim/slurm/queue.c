#include "slurm/queue.h"

#include "support/problem.h"

#include <string.h>
#include <unistd.h>

bool queue_check_options(char **sbatch_options, GError **error)
{
    static const char *const taken = "^(-a|-W$|--array(=|$)|--wrap(=|$)|--wait$|--test-only$)";
    for (char **option = sbatch_options; *option; option++)
        if (g_regex_match_simple(taken, *option, G_REGEX_RAW, 0))
            return bad_input(error, "sbatch's %s would not run the study as it must; leave it out (see --tasks)",
                             *option);
    g_autofree char *sbatch = g_find_program_in_path("sbatch");
    return sbatch || bad_input(error, "--slurm needs sbatch, which is not on the PATH; run it on a login node");
}

/* How the names of the variables start that Slurm's commands must not see. */
static const char *const hidden_variables[] = {
    /* A user's defaults could hide the job, or make sbatch block. */
    "SQUEUE_", "SCANCEL_", "SBATCH_WAIT=",
    /* These describe an allocation around this command. sbatch would pass them on, and Slurm replaces only some: a task
     * that is granted memory for each CPU would still see the other job's SLURM_MEM_PER_NODE. */
    "SLURM_MEM_", "SLURM_CPU", "SLURM_GPU", "SLURM_TRES_", "SLURM_THREADS_", "SLURM_JOB", "SLURM_ARRAY_", "SLURM_HET_",
    "SLURM_STEP", "SLURM_NODE", "SLURM_NNODES", "SLURM_TASK", "SLURM_NTASKS", "SLURM_NPROCS", "SLURM_PROCID",
    "SLURM_LOCALID"};

static GStrv environment_for_slurm(void)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **variable = environ; *variable; variable++) {
        bool hidden = false;
        for (size_t i = 0; i < G_N_ELEMENTS(hidden_variables); i++)
            hidden |= g_str_has_prefix(*variable, hidden_variables[i]);
        if (!hidden)
            g_strv_builder_add(kept, *variable);
    }
    return g_strv_builder_end(kept);
}

/* Its standard output. Takes `words` over. */
static char *ask(GStrvBuilder *words, GError **error)
{
    g_auto(GStrv) argv = g_strv_builder_end(words), environment = environment_for_slurm();
    g_strv_builder_unref(words);
    g_autofree char *output = NULL, *complaint = NULL;
    int status;
    if (!g_spawn_sync(NULL, argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaint, &status, error))
        return NULL;
    if (status != 0) {
        failure(error, "%s failed: %s", argv[0], g_strstrip(complaint));
        return NULL;
    }
    g_printerr("%s", complaint);
    return g_steal_pointer(&output);
}

static void add_joined(GStrvBuilder *words, const char *option, const char *value)
{
    g_autofree char *word = g_strconcat(option, value, NULL);
    g_strv_builder_add(words, word);
}

/* Slurm expands % in the whole path, unless that has a backslash. Then all tasks have to share one log. */
static char *log_pattern(const char *folder)
{
    GString *pattern = g_string_new(folder);
    if (g_string_replace(pattern, "\\", "\\\\", 0) > 0)
        return g_string_free(g_string_append(pattern, "/tasks.log"), false);
    g_string_replace(pattern, "%", "%%", 0);
    return g_string_free(g_string_append(pattern, "/%A_%a.log"), false);
}

char *queue_submit(const char *script, const char *folder, int tasks, char **sbatch_options, GError **error)
{
    g_autofree char *range = g_strdup_printf("0-%d", tasks - 1);
    GStrvBuilder *words = g_strv_builder_new();
    g_autofree char *logs = log_pattern(folder);
    g_strv_builder_add(words, "sbatch");
    add_joined(words, "--output=", logs);
    add_joined(words, "--chdir=", folder);
    g_strv_builder_add(words, "--open-mode=append");
    g_strv_builder_addv(words, (const char **)sbatch_options);
    add_joined(words, "--array=", range);
    g_strv_builder_add_many(words, "--parsable", script, NULL);
    g_autofree char *answer = ask(words, error);
    if (!answer)
        return NULL;
    /* A site's wrapper may print lines of its own. */
    g_autoptr(GRegex) form = g_regex_new("^[0-9]+(;\\S+)?$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(form, answer, 0, &match))
        return g_match_info_fetch(match, 0);
    failure(error, "sbatch named no job, but said: %s", g_strstrip(answer));
    return NULL;
}

static GStrvBuilder *command_on(const char *program, const char *job)
{
    GStrvBuilder *words = g_strv_builder_new();
    g_strv_builder_add(words, program);
    if (strchr(job, ';'))
        add_joined(words, "--clusters=", strchr(job, ';') + 1);
    return words;
}

static char *id_of(const char *job) { return g_strndup(job, strspn(job, G_CSET_DIGITS)); }

/* squeue's columns. The reason comes last, since it may have spaces. */
#define COLUMNS "--format=%F %T %Q %r"
enum { ARRAY_ID, STATE, PRIORITY, REASON, COLUMN_COUNT };

static void take_row(char **row, job_status *status)
{
    job_outlook outlook = outlook_of(row[STATE], row[REASON], g_str_equal(row[PRIORITY], "0"));
    if (outlook >= status->outlook)
        return;
    status->outlook = outlook;
    g_autofree char *state = g_ascii_strdown(row[STATE], -1);
    if (g_str_equal(row[REASON], "None"))
        g_strlcpy(status->text, state, sizeof status->text);
    else
        g_snprintf(status->text, sizeof status->text, "%s (%s)", state, row[REASON]);
}

/* It lists the user's jobs, since squeue takes a job that it has forgotten for an error. */
bool queue_status(const char *job, job_status *status, GError **error)
{
    g_autofree char *user = g_strdup_printf("%u", getuid()), *id = id_of(job);
    GStrvBuilder *words = command_on("squeue", job);
    g_strv_builder_add_many(words, "--all", "--noheader", COLUMNS, "--user", user, NULL);
    g_autofree char *answer = ask(words, error);
    if (!answer)
        return false;
    *status = (job_status){.outlook = JOB_GONE};
    g_auto(GStrv) lines = g_strsplit(answer, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) row = g_strsplit(*line, " ", COLUMN_COUNT);
        if (g_strv_length(row) == COLUMN_COUNT && g_str_equal(row[ARRAY_ID], id))
            take_row(row, status);
    }
    return true;
}

bool queue_cancel(const char *job, GError **error)
{
    g_autofree char *id = id_of(job);
    GStrvBuilder *words = command_on("scancel", job);
    g_strv_builder_add(words, id);
    g_autofree char *answer = ask(words, error);
    return answer != NULL;
}
