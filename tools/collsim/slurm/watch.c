#include "slurm/watch.h"

#include "support/problem.h"
#include "support/progress.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LONGEST_OUTAGE_S = 600, /* a controller that restarts is silent for a while, and the job goes on */
    HOLD_GRACE_S = 15,      /* for a site or a script that holds each job for a moment */
    STUCK_GRACE_S = 2,      /* so that more than one look has seen it */
    FIRST_NOTE_S = 10,      /* without a terminal; the gaps between notes double from there */
    LONGEST_NOTE_GAP_S = 600
};

/* Looks are a tenth of the wait so far apart, to spare the controller. */
static const double PAUSE_SHARE = 0.1, SHORTEST_PAUSE_S = 0.5, LONGEST_PAUSE_S = 15;

static volatile sig_atomic_t interrupted;
static struct sigaction usual_sigint, usual_sigterm;

static void on_interruption(int number) { interrupted = number; }

void watch_catch_signals(void)
{
    struct sigaction action = {.sa_handler = on_interruption};
    sigaction(SIGINT, &action, &usual_sigint);
    sigaction(SIGTERM, &action, &usual_sigterm);
}

void watch_release_signals(void)
{
    sigaction(SIGINT, &usual_sigint, NULL);
    sigaction(SIGTERM, &usual_sigterm, NULL);
}

typedef struct {
    const char *job;
    progress_describer *progress;
    void *user;
    double answered_at, outlook_since, next_note_at; /* seconds since the wait began */
} watch;

static void show_progress(watch *w, const char *state, double now)
{
    bool terminal = isatty(STDERR_FILENO);
    if (!terminal && now < w->next_note_at)
        return;
    w->next_note_at = now + MIN(now, LONGEST_NOTE_GAP_S);
    g_autofree char *done = w->progress(w->user);
    progress_end();
    if (terminal)
        fprintf(stderr, "job %s: %s, %s", w->job, done, state);
    else
        note("job %s: %s, %s", w->job, done, state);
}

static bool wait_is_over(job_outlook outlook, double lasted)
{
    switch (outlook) {
    case JOB_RUNNING:
    case JOB_WAITING:
        return false;
    case JOB_HELD:
        return lasted >= HOLD_GRACE_S;
    case JOB_IMPOSSIBLE:
    case JOB_LAUNCH_FAILED:
        return lasted >= STUCK_GRACE_S;
    case JOB_GONE:
        break;
    }
    return true;
}

/* Unlike g_usleep, it ends at a signal. */
static void pause_after(double waited)
{
    double seconds = CLAMP(waited * PAUSE_SHARE, SHORTEST_PAUSE_S, LONGEST_PAUSE_S);
    struct timespec length = {.tv_sec = (time_t)seconds};
    length.tv_nsec = (long)(1e9 * (seconds - (double)length.tv_sec));
    if (!interrupted)
        nanosleep(&length, NULL);
}

static bool follow(watch *w, job_status *status, GError **error)
{
    g_autoptr(GTimer) clock = g_timer_new();
    *status = (job_status){.outlook = JOB_WAITING};
    while (!interrupted) {
        g_autoptr(GError) trouble = NULL;
        job_outlook before = status->outlook;
        bool answered = queue_status(w->job, status, &trouble);
        double now = g_timer_elapsed(clock, NULL);
        if (answered) {
            w->answered_at = now;
            if (status->outlook != before)
                w->outlook_since = now;
            if (wait_is_over(status->outlook, now - w->outlook_since))
                return true;
        } else if (trouble->domain == G_SPAWN_ERROR || now - w->answered_at > LONGEST_OUTAGE_S)
            return failure(error, "%s; job %s goes on, so repeat the command later", trouble->message, w->job);
        show_progress(w, answered ? status->text : "no answer from squeue", now);
        pause_after(now);
    }
    return queue_cancel(w->job, error) &&
           failure(error, "cancelled job %s; the same command resumes the study", w->job);
}

bool watch_job(const char *job, progress_describer *progress, void *user, job_status *status, GError **error)
{
    watch w = {job, progress, user, .next_note_at = FIRST_NOTE_S};
    bool ended = follow(&w, status, error);
    progress_end();
    return ended;
}
