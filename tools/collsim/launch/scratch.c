#include "launch/scratch.h"

#include "support/problem.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

/* What kills the command's process group must spare the remover. */
static void leave_group(void *unused)
{
    (void)unused;
    setsid();
}

scratch *scratch_new(const char *parent, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(".collsim-XXXXXX", parent);
    if (!g_mkdtemp(path)) {
        failure(error, "cannot make a folder in %s: %s", parent, g_strerror(errno));
        return NULL;
    }
    char *argv[] = {"/bin/sh", "-c", "read -r _; rm -rf -- \"$0\"", path, NULL};
    scratch made;
    if (!g_spawn_async_with_pipes(NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, leave_group,
                                  NULL, &made.remover, &made.lifeline, NULL, NULL, error)) {
        rmdir(path);
        return NULL;
    }
    made.path = g_steal_pointer(&path);
    return g_memdup2(&made, sizeof made);
}

void scratch_free(scratch *s)
{
    close(s->lifeline);
    waitpid(s->remover, NULL, 0);
    g_free(s->path);
    g_free(s);
}
