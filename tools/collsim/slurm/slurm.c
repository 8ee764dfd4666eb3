#include "slurm/slurm.h"

#include "slurm/queue.h"
#include "slurm/script.h"
#include "store/files.h"
#include "support/problem.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FRUITLESS_ROUNDS = 3, LONGEST_SILENCE_S = 600, LONGEST_PAUSE_S = 15 };

typedef struct {
    store *store;
    const slurm_options *options;
    char *dir, *folder; /* absolute: the study's, and the one for Slurm's files */
    char *job_file;     /* names the job while it is in the queue */
    char *job;
} campaign;

static volatile sig_atomic_t interruption;
static void on_interruption(int number) { interruption = number; }

static void campaign_clear(campaign *c)
{
    g_free(c->dir);
    g_free(c->folder);
    g_free(c->job_file);
    g_free(c->job);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(campaign, campaign_clear)

static GArray *missing_points(const campaign *c, bool absent_only)
{
    const study *s = store_study(c->store);
    GArray *points = g_array_new(false, false, sizeof(study_point));
    for (guint i = 0; i < s->ranks->len * s->sizes->len; i++) {
        study_point p = {(int)g_array_index(s->ranks, int64_t, i / s->sizes->len),
                         g_array_index(s->sizes, int64_t, i % s->sizes->len)};
        if (absent_only ? !store_point(c->store, p.ranks, p.bytes)
                        : store_lacks(c->store, p.ranks, p.bytes, c->options->memory_given ? s->memory : 0))
            g_array_append_val(points, p);
    }
    return points;
}

static guint count_missing(const campaign *c, bool absent_only)
{
    g_autoptr(GArray) points = missing_points(c, absent_only);
    return points->len;
}

static void show_progress(const campaign *c, const char *state)
{
    const study *s = store_study(c->store);
    guint all = s->ranks->len * s->sizes->len;
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (*state && store_refresh(c->store, NULL))
        fprintf(stderr, "job %s: %u of %u points, %.*s", c->job, all - count_missing(c, false), all,
                strstr(state, "RUNNING") ? 7 : (int)strcspn(state, "\n"), strstr(state, "RUNNING") ? "running" : state);
}

static bool submit(campaign *c, GError **error)
{
    g_autoptr(GArray) points = missing_points(c, false);
    int tasks = MIN((int)points->len, c->options->most_tasks);
    g_autofree char *text = batch_script(c->store, c->dir, c->options, points, tasks);
    g_autofree char *script = g_build_filename(c->folder, "tasks.sh", NULL);
    g_clear_pointer(&c->job, g_free);
    if (!write_whole(script, text, strlen(text), REPLACE, error) ||
        !(c->job = queue_submit(script, c->folder, tasks, c->options->sbatch_options, error)))
        return false;
    note("submitted job %s: %u point%s in %d task%s", c->job, points->len, points->len == 1 ? "" : "s", tasks,
         tasks == 1 ? "" : "s");
    return write_whole(c->job_file, c->job, strlen(c->job), REPLACE, error);
}

/* A controller that restarts is silent for a while, and the job goes on. */
static bool await(campaign *c, GError **error)
{
    g_autoptr(GTimer) silence = g_timer_new(), waited = g_timer_new();
    while (!interruption) {
        g_autoptr(GError) trouble = NULL;
        g_autofree char *state = queue_state(c->job, &trouble);
        if (state) {
            g_timer_start(silence);
            show_progress(c, state);
        }
        if (state && !*state) {
            unlink(c->job_file);
            return store_refresh(c->store, error);
        }
        if (!state && (trouble->domain == G_SPAWN_ERROR || g_timer_elapsed(silence, NULL) > LONGEST_SILENCE_S))
            return failure(error, "%s; job %s goes on, so repeat the command later", trouble->message, c->job);
        double pause = CLAMP(g_timer_elapsed(waited, NULL) / 10, 0.5, LONGEST_PAUSE_S);
        if (!interruption)
            nanosleep(&(struct timespec){(time_t)pause, (long)(1e9 * (pause - (int)pause))}, NULL);
    }
    show_progress(c, "");
    if (!queue_cancel(c->job, error))
        return false;
    return failure(error, "cancelled job %s; the same command resumes the study", c->job);
}

/* The last line of the job's first log that has any. */
static char *last_words(const campaign *c)
{
    for (int task = 0; c->job && task < c->options->most_tasks; task++) {
        g_autofree char *path = g_strdup_printf("%s/%.*s_%d.log", c->folder, (int)strcspn(c->job, ";"), c->job, task);
        g_autofree char *log = NULL;
        if (g_file_get_contents(path, &log, NULL, NULL) && *g_strchomp(log))
            return g_strdup_printf("%s ends: %s", path, strrchr(log, '\n') ? strrchr(log, '\n') + 1 : log);
    }
    return g_strdup_printf("see the logs in %s; if it has none, check that the nodes share it", c->folder);
}

static bool run_rounds(campaign *c, GError **error)
{
    if (count_missing(c, false) > 0 && g_file_get_contents(c->job_file, &c->job, NULL, NULL)) {
        note("an earlier command submitted job %s; waiting for that first", c->job);
        if (!await(c, error))
            return false;
    }
    guint missing = count_missing(c, false);
    for (int fruitless = 0; missing > 0 && fruitless < MOST_FRUITLESS_ROUNDS;) {
        if (!submit(c, error) || !await(c, error))
            return false;
        guint left = count_missing(c, false);
        fruitless = left < missing ? 0 : fruitless + 1;
        missing = left;
    }
    /* A candidate that is killed on every try has a row that says so. */
    if (count_missing(c, true) == 0)
        return true;
    g_autofree char *cause = last_words(c);
    return failure(error, "%d jobs in a row added no point, and %u are still missing; %s", MOST_FRUITLESS_ROUNDS,
                   count_missing(c, true), cause);
}

bool slurm_complete(store *st, const slurm_options *options, GError **error)
{
    g_autofree char *resolved = realpath(store_dir(st), NULL);
    g_auto(campaign) c = {st, options, g_strdup(resolved ? resolved : store_dir(st)), NULL, NULL, NULL};
    c.folder = g_build_filename(c.dir, "collsim-slurm", NULL);
    c.job_file = g_build_filename(c.folder, "job", NULL);
    /* A hang-up leaves the job running, for the next command to pick up. */
    struct sigaction catch = {.sa_handler = on_interruption}, before[2];
    sigaction(SIGINT, &catch, &before[0]);
    sigaction(SIGTERM, &catch, &before[1]);
    bool done = run_rounds(&c, error);
    sigaction(SIGINT, &before[0], NULL);
    sigaction(SIGTERM, &before[1], NULL);
    return done;
}
