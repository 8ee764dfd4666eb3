#include "measure/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* A real MPI's handles may be variables that the program has copied, so there its symbols must come first. */
#ifdef SMPI_H
enum { BINDING = RTLD_DEEPBIND };
#else
enum { BINDING = 0 };
#endif

/* The file stays open, since the loader would take a later one with the same number for the same library. */
static bool load_copy(const plugin *chosen, any_function **function, reason *why)
{
    int file = memfd_create("plugin", MFD_CLOEXEC);
    if (file < 0 || write(file, chosen->library, chosen->library_size) != (ssize_t)chosen->library_size)
        return because(why, "%s", strerror(errno));
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | BINDING);
    *function = library ? (any_function *)dlsym(library, chosen->function) : NULL;
    return *function || because(why, "%s", dlerror());
}

bool plugin_load(const plugin *chosen, int ranks, any_function **functions, reason *why)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    for (int rank = 0; rank < ranks; rank++) {
        if (rank > 0 && !chosen->has_globals)
            functions[rank] = functions[0];
        else if (!load_copy(chosen, &functions[rank], why))
            return false;
    }
    return true;
}
