#include "launch/supervisor.h"

#include "launch/labels.h"
#include "launch/reaper.h"
#include "support/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_WORDS_BYTES = 2000, READ_BYTES = 1 << 16 };
enum { OUTPUT_PIPE, ERROR_PIPE, SIGNALS, SOURCES };

typedef struct {
    const char *name;
    double patience_s;
    job_listener listener;
    struct pollfd sources[SOURCES];
    GString *unfinished_line, *cut_line, *last_words;
    gint64 last_heard_us;
} watch;

/* Closes the source at its end. */
static void read_some(struct pollfd *source, GString *text)
{
    char bytes[READ_BYTES];
    ssize_t count = source->revents ? read(source->fd, bytes, sizeof bytes) : -1;
    if (count > 0)
        g_string_append_len(text, bytes, count);
    if (count == 0) {
        close(source->fd);
        source->fd = -1;
    }
}

static bool hand_over_lines(watch *w, GError **error)
{
    GString *text = w->unfinished_line;
    bool going = true;
    char *start = text->str;
    for (char *end; going && (end = memchr(start, '\n', text->str + text->len - start)); start = end + 1) {
        *end = '\0';
        w->last_heard_us = g_get_monotonic_time();
        g_autofree char *line = labels_rejoin(w->cut_line, start);
        /* Our programs print JSON. All else is the launcher's, or the library's. */
        if (line && !strchr(line, '{'))
            g_string_append_printf(w->last_words, "%s\n", line);
        going = !line || w->listener.handle(g_strchomp(line), w->listener.user, error);
    }
    g_string_erase(text, 0, start - text->str);
    return going;
}

/* MPI libraries over UCX may hang in MPI_Finalize. */
static const double ENDING_S = 5;

static bool has_all(const watch *w) { return w->listener.has_all(w->listener.user); }

static int milliseconds_left(const watch *w)
{
    double patience_s = has_all(w) ? ENDING_S : w->patience_s;
    double left_s = patience_s - (double)(g_get_monotonic_time() - w->last_heard_us) / G_USEC_PER_SEC;
    return patience_s > 0 ? (int)CLAMP(1000 * left_s, 0, G_MAXINT) : -1;
}

/* False if the job must be stopped, with an error unless its work is done. */
static bool read_all(watch *w, GError **error)
{
    while (w->sources[OUTPUT_PIPE].fd >= 0 || w->sources[ERROR_PIPE].fd >= 0) {
        if (milliseconds_left(w) == 0 && has_all(w))
            return false;
        if (milliseconds_left(w) == 0)
            return failure(error, "%s" HAS_HUNG "it printed no result for %g s", w->name, w->patience_s);
        if (poll(w->sources, SOURCES, milliseconds_left(w)) <= 0)
            continue;
        if (w->sources[SIGNALS].revents)
            return failure(error, "%s was stopped, since the command was interrupted", w->name);
        read_some(&w->sources[OUTPUT_PIPE], w->unfinished_line);
        read_some(&w->sources[ERROR_PIPE], w->last_words);
        if (w->last_words->len > KEPT_WORDS_BYTES)
            g_string_erase(w->last_words, 0, (gssize)(w->last_words->len - KEPT_WORDS_BYTES));
        if (!hand_over_lines(w, error))
            return false;
    }
    return true;
}

static void add_last_words(const watch *w, GError *error)
{
    if (!strchr(w->unfinished_line->str, '{'))
        g_string_append(w->last_words, w->unfinished_line->str);
    g_autofree char *words = g_utf8_make_valid(w->last_words->str, (gssize)w->last_words->len),
                    *message = error->message;
    error->message = *g_strstrip(words) ? g_strdup_printf("%s" LAST_WORDS "%s", message, words) : g_strdup(message);
}

static bool follow(watch *w, pid_t reaper, GError **error)
{
    g_autoptr(GError) cause = NULL;
    bool has_ended = read_all(w, &cause);
    if (!has_ended)
        kill(reaper, SIGTERM);
    int status = 0;
    while (waitpid(reaper, &status, 0) < 0 && errno == EINTR)
        continue;
    if (has_ended && status != 0)
        failure(&cause, "%s failed with status %d", w->name, WEXITSTATUS(status));
    if (!cause && !has_all(w))
        failure(&cause, "%s ended before the job's last result, or did not pass all its output on", w->name);
    if (!cause)
        return true;
    add_last_words(w, cause);
    if (w->sources[SIGNALS].revents) /* the signal will end the command before that can print it */
        g_printerr("collsim: %s\n", cause->message);
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

bool supervise(char *const *argv, double patience_s, job_listener listener, GError **error)
{
    int output[2], errors[2];
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0)
        return failure(error, "cannot start %s: %s", argv[0], g_strerror(errno));
    /* An interrupt waits until the job is gone, and then ends the command as it would have. */
    sigset_t signals = ending_signals(), before;
    sigprocmask(SIG_BLOCK, &signals, &before);
    fflush(NULL);
    pid_t reaper = reaper_start(argv, output[1], errors[1], &before);
    close(output[1]);
    close(errors[1]);
    g_autoptr(GString) line = g_string_new(NULL), cut_line = g_string_new(NULL), words = g_string_new(NULL);
    watch w = {.name = argv[0],
               .patience_s = patience_s,
               .listener = listener,
               .sources = {[OUTPUT_PIPE] = {output[0], POLLIN},
                           [ERROR_PIPE] = {errors[0], POLLIN},
                           [SIGNALS] = {signalfd(-1, &signals, SFD_CLOEXEC), POLLIN}},
               .unfinished_line = line,
               .cut_line = cut_line,
               .last_words = words,
               .last_heard_us = g_get_monotonic_time()};
    bool done =
        reaper > 0 ? follow(&w, reaper, error) : failure(error, "cannot start %s: %s", argv[0], g_strerror(errno));
    for (int i = 0; i < SOURCES; i++)
        if (w.sources[i].fd >= 0)
            close(w.sources[i].fd);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return done;
}
