#include "launch/reaper.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* A launcher needs a moment to cancel its ranks on other hosts. */
enum { GRACE_S = 5, CANNOT_RUN = 127, KILLED_BY_SIGNAL = 128 };

sigset_t ending_signals(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    const int unless_ignored[] = {SIGINT, SIGHUP}; /* as under nohup */
    for (size_t i = 0; i < G_N_ELEMENTS(unless_ignored); i++) {
        struct sigaction action;
        if (sigaction(unless_ignored[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, unless_ignored[i]);
    }
    return set;
}

static pid_t start_job(char *const *argv, int output, int errors, const sigset_t *mask)
{
    pid_t job = fork();
    if (job != 0)
        return job;
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    sigprocmask(SIG_SETMASK, mask, NULL);
    execvp(argv[0], argv);
    perror(argv[0]);
    _exit(CANNOT_RUN);
}

static int wait_for_job(pid_t job, const sigset_t *signals)
{
    for (bool asked_to_end = false;;) {
        int status, number = sigwaitinfo(signals, NULL);
        if (waitpid(job, &status, WNOHANG) == job)
            return WIFEXITED(status) ? WEXITSTATUS(status) : KILLED_BY_SIGNAL + WTERMSIG(status);
        if (number == SIGALRM)
            return KILLED_BY_SIGNAL + SIGKILL;
        if (number > 0 && number != SIGCHLD && !asked_to_end) {
            kill(job, SIGTERM);
            alarm(GRACE_S);
            asked_to_end = true;
        }
    }
}

static bool is_my_child(const char *process)
{
    g_autofree char *path = g_strconcat("/proc/", process, "/stat", NULL), *text = NULL;
    /* The name, in brackets, may hold anything. The state and the parent follow it. */
    const char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    return name_end && g_ascii_strtoll(name_end + strlen(") S "), NULL, 10) == getpid();
}

/* Each round of deaths may bring new orphans. */
static void kill_all_descendants(void)
{
    for (pid_t ended; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        g_autoptr(GDir) processes = ended == 0 ? g_dir_open("/proc", 0, NULL) : NULL;
        for (const char *name; processes && (name = g_dir_read_name(processes));)
            if (g_ascii_isdigit(*name) && is_my_child(name))
                kill((pid_t)g_ascii_strtoll(name, NULL, 10), SIGKILL);
        if (ended == 0)
            waitpid(-1, NULL, 0);
    }
}

pid_t reaper_start(char *const *argv, int output, int errors, const sigset_t *mask_for_job)
{
    pid_t parent = getpid(), reaper = fork();
    if (reaper != 0)
        return reaper;
    sigset_t signals = ending_signals();
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGALRM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    pid_t job = getppid() == parent ? start_job(argv, output, errors, mask_for_job) : -1;
    int status = job < 0 ? CANNOT_RUN : wait_for_job(job, &signals);
    kill_all_descendants();
    _exit(status);
}
