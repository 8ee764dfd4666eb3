#include "backend/failure_from_exit.h"

#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

enum { LONGEST_REASON = 200, LINES_READ = 20 };

static char *first_line(const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", LINES_READ);
    for (char **line = lines; *line; line++) {
        /* SimGrid puts the class of an exception before its message. */
        const char *message = g_str_has_prefix(*line, "Uncaught exception") ? strstr(*line, ": ") : NULL;
        char *text = g_strstrip(message ? *line + (message - *line) + 2 : *line);
        if (*text)
            return g_strndup(text, LONGEST_REASON);
    }
    return NULL;
}

measurement failure_from_exit(int wait_status, int log_file, double timeout, bool verbose)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(log_file, false, NULL);
    size_t length = file ? g_mapped_file_get_length(file) : 0;
    g_autofree char *log = g_strndup(length ? g_mapped_file_get_contents(file) : "", length);
    if (verbose)
        fputs(log, stderr);
    int killer = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    if (killer == SIGALRM)
        return measurement_of_failure(STATUS_TIMEOUT, "still running after %g s of wall time", timeout);
    if (killer == SIGKILL)
        return measurement_of_failure(STATUS_TIMEOUT, "killed, most likely for lack of memory");
    g_autofree char *line = killer == SIGSEGV ? NULL : first_line(log);
    return measurement_of_failure(STATUS_CRASH, "%s",
                                  line     ? line
                                  : killer ? g_strsignal(killer)
                                           : "ended without a result");
}
