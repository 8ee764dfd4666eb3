#include "slurm/slurm.h"

#include "slurm/queue.h"
#include "slurm/script.h"
#include "slurm/watch.h"
#include "store/files.h"
#include "support/english.h"
#include "support/problem.h"

#include <string.h>
#include <unistd.h>

enum { MOST_FRUITLESS_ROUNDS = 3 };

typedef struct {
    store *store;
    const slurm_options *options;
    char *dir, *folder; /* absolute: the study's, and the one for Slurm's files */
    char *job_file;     /* names the job while it is in the queue */
    char *job;
    job_status status; /* of that job, when the wait for it ended */
} submission;

static void submission_clear(submission *sub)
{
    g_free(sub->dir);
    g_free(sub->folder);
    g_free(sub->job_file);
    g_free(sub->job);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(submission, submission_clear)

/* Unless `absent_only`, also those that longer limits would run again. */
static GArray *missing_points(const submission *sub, bool absent_only)
{
    const study *s = store_study(sub->store);
    GArray *points = g_array_new(false, false, sizeof(study_point));
    for (guint i = 0; i < s->ranks->len * s->sizes->len; i++) {
        study_point p = {(int)g_array_index(s->ranks, int64_t, i / s->sizes->len),
                         g_array_index(s->sizes, int64_t, i % s->sizes->len)};
        if (absent_only ? !store_point(sub->store, p.ranks, p.bytes)
                        : store_lacks(sub->store, p.ranks, p.bytes, sub->options->memory_given ? s->memory : 0))
            g_array_append_val(points, p);
    }
    return points;
}

static guint count_missing(const submission *sub, bool absent_only)
{
    g_autoptr(GArray) points = missing_points(sub, absent_only);
    return points->len;
}

static char *describe_progress(void *user)
{
    const submission *sub = user;
    const study *s = store_study(sub->store);
    guint all = s->ranks->len * s->sizes->len;
    store_refresh(sub->store, NULL);
    return g_strdup_printf("%u of %u points", all - count_missing(sub, false), all);
}

static bool submit(submission *sub, GError **error)
{
    g_autoptr(GArray) points = missing_points(sub, false);
    int tasks = MIN((int)points->len, sub->options->most_tasks);
    g_autofree char *text = batch_script(sub->store, sub->dir, sub->options, points, tasks);
    g_autofree char *script = g_build_filename(sub->folder, "tasks.sh", NULL);
    g_clear_pointer(&sub->job, g_free);
    if (!write_whole(script, text, strlen(text), REPLACE, error) ||
        !(sub->job = queue_submit(script, sub->folder, tasks, sub->options->sbatch_options, error)))
        return false;
    note("submitted job %s: %u point%s in %d task%s", sub->job, points->len, plural_s(points->len), tasks,
         plural_s(tasks));
    return write_whole(sub->job_file, sub->job, strlen(sub->job), REPLACE, error);
}

/* After it, the job is out of the queue. One that a person holds is theirs to release, so it stays, as an error. */
static bool await(submission *sub, GError **error)
{
    if (!watch_job(sub->job, describe_progress, sub, &sub->status, error))
        return false;
    if (sub->status.outlook == JOB_HELD)
        return failure(error,
                       "job %s is held: %s; have it released with `scontrol release`, or `scancel` it, and then repeat "
                       "the command",
                       sub->job, sub->status.text);
    if (sub->status.outlook != JOB_GONE) {
        if (!queue_cancel(sub->job, error))
            return false;
        note("cancelled job %s, which would stay %s", sub->job, sub->status.text);
    }
    unlink(sub->job_file);
    return store_refresh(sub->store, error);
}

/* Where the tasks did start, the last line of the first log that has any. */
static char *cause_of_failure(const submission *sub)
{
    if (sub->status.outlook == JOB_LAUNCH_FAILED)
        return g_strdup("the nodes failed to launch the tasks, which their administrator can look into");
    for (int task = 0; sub->job && task < sub->options->most_tasks; task++) {
        g_autofree char *path =
            g_strdup_printf("%s/%.*s_%d.log", sub->folder, (int)strcspn(sub->job, ";"), sub->job, task);
        g_autofree char *log = NULL;
        if (g_file_get_contents(path, &log, NULL, NULL) && *g_strchomp(log))
            return g_strdup_printf("%s ends: %s", path, strrchr(log, '\n') ? strrchr(log, '\n') + 1 : log);
    }
    return g_strdup_printf("see the logs in %s; if it has none, check that the nodes share it", sub->folder);
}

static bool run_rounds(submission *sub, GError **error)
{
    if (count_missing(sub, false) > 0 && g_file_get_contents(sub->job_file, &sub->job, NULL, NULL)) {
        note("an earlier command submitted job %s; waiting for that first", sub->job);
        if (!await(sub, error))
            return false;
    }
    guint missing = count_missing(sub, false);
    for (int fruitless = 0; missing > 0 && fruitless < MOST_FRUITLESS_ROUNDS;) {
        if (!submit(sub, error) || !await(sub, error))
            return false;
        if (sub->status.outlook == JOB_IMPOSSIBLE)
            return failure(error,
                           "Slurm can never start job %s: %s; change what it asks for, with --jobs, --memory or the "
                           "options after --",
                           sub->job, sub->status.text);
        guint left = count_missing(sub, false);
        fruitless = left < missing ? 0 : fruitless + 1;
        missing = left;
    }
    /* A candidate that is killed on every try has a row that says so. */
    if (count_missing(sub, true) == 0)
        return true;
    g_autofree char *cause = cause_of_failure(sub);
    return failure(error, "%d jobs in a row added no point, and %u are still missing; %s", MOST_FRUITLESS_ROUNDS,
                   count_missing(sub, true), cause);
}

bool slurm_complete(store *st, const slurm_options *options, GError **error)
{
    g_autofree char *resolved = realpath(store_dir(st), NULL);
    g_auto(submission) sub = {.store = st, .options = options, .dir = g_strdup(resolved ? resolved : store_dir(st))};
    sub.folder = g_build_filename(sub.dir, "collsim-slurm", NULL);
    sub.job_file = g_build_filename(sub.folder, "job", NULL);
    if (options->memory_given) { /* sbatch puts these defaults above the script's request */
        g_unsetenv("SBATCH_MEM_PER_NODE");
        g_unsetenv("SBATCH_MEM_PER_CPU");
    }
    watch_catch_signals();
    bool done = run_rounds(&sub, error);
    watch_release_signals();
    return done;
}
