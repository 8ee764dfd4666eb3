#include "support/memfile.h"

#include "support/problem.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define FOLDER "/proc/self/fd/"

char *memfile_new(const char *text, GError **error)
{
    int file = memfd_create("collsim", 0);
    if (file >= 0 && dprintf(file, "%s", text) >= 0)
        return g_strdup_printf(FOLDER "%d", file);
    failure(error, "cannot make a file in memory: %s", g_strerror(errno));
    if (file >= 0)
        close(file);
    return NULL;
}

void memfile_free(char *path)
{
    if (path)
        close((int)strtol(path + strlen(FOLDER), NULL, 10));
    g_free(path);
}
