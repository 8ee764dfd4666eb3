#include "store/files.h"

#include "support/guard.h"
#include "support/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool fill_and_close(int descriptor, const char *data, size_t length, bool durable)
{
    FILE *file = fdopen(descriptor, "w");
    bool written = fwrite(data, 1, length, file) == length && fflush(file) == 0 && (!durable || fsync(descriptor) == 0);
    return fclose(file) == 0 && written;
}

/* link() never replaces a file, on NFS too. A file system without links has only rename(). */
static bool publish(const char *draft, const char *path, write_mode mode)
{
    return (mode == KEEP_FIRST && (link(draft, path) == 0 || errno == EEXIST)) || rename(draft, path) == 0;
}

bool write_whole(const char *path, const char *data, size_t length, write_mode mode, GError **error)
{
    if (mode == REPLACE && !guard_study_write(path, error))
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *draft = g_build_filename(folder, ".draft-XXXXXX", NULL);
    /* Ctrl-C waits until the draft is gone. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    int file = g_mkdir_with_parents(folder, 0777) == 0 ? g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666) : -1;
    bool written = file >= 0 && fill_and_close(file, data, length, mode == KEEP_FIRST) && publish(draft, path, mode);
    int cause = errno;
    if (file >= 0)
        unlink(draft);
    sigprocmask(SIG_SETMASK, &before, NULL);
    bool full = cause == ENOSPC || cause == EDQUOT;
    return written || failure(error, "cannot write %s: %s%s", path, g_strerror(cause),
                              full ? "; make room and repeat the command, which keeps its finished points" : "");
}

bool write_json(const char *path, const json_t *value, write_mode mode, GError **error)
{
    g_autofree char *text = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(DBL_DIG));
    g_autofree char *lines = g_strconcat(text, "\n", NULL);
    return write_whole(path, lines, strlen(lines), mode, error);
}

bool folder_holds(const char *dir, const char *name)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}
