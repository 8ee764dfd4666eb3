#include "runner/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <glib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static void **functions;

/* The file stays open, since the loader would take a later one with the same number for the same library. */
static void *load_copy(const plugin *chosen, const char **problem)
{
    int file = memfd_create("plugin", MFD_CLOEXEC);
    if (file < 0 || write(file, chosen->library, chosen->library_size) != (ssize_t)chosen->library_size) {
        *problem = g_strerror(errno);
        return NULL;
    }
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    void *function = library ? dlsym(library, chosen->function) : NULL;
    *problem = dlerror();
    return function;
}

bool plugin_load(const plugin *chosen, int ranks, const char **problem)
{
    if (!chosen)
        return true;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    functions = g_new(void *, ranks);
    for (int rank = 0; rank < ranks; rank++)
        if (!(functions[rank] = rank == 0 || chosen->has_globals ? load_copy(chosen, problem) : functions[0]))
            return false;
    return true;
}

void *plugin_function(int rank) { return functions ? functions[rank] : NULL; }

const plugin *plugins_find(const GPtrArray *plugins, const char *name)
{
    for (guint i = 0; plugins && i < plugins->len; i++)
        if (g_str_equal(((const plugin *)plugins->pdata[i])->name, name))
            return plugins->pdata[i];
    return NULL;
}
