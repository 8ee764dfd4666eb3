/* A user's algorithm: a function with the signature of the MPI call, in a shared library. */
#ifndef COLLSIM_RUNNER_PLUGIN_H
#define COLLSIM_RUNNER_PLUGIN_H

#include <glib.h>
#include <stdbool.h>

#define PLUGIN_PREFIX "plugin:"

typedef struct plugin {
    char *name; /* with the prefix */
    char *function;
    char *library; /* the bytes of its file */
    size_t library_size;
    bool has_globals; /* so each rank needs a copy of its own */
} plugin;

/* In an array of plugin pointers, which may be NULL. */
const plugin *plugins_find(const GPtrArray *plugins, const char *name);

/* In a job: loads the plug-in for all ranks, or with NULL none. False with a reason that need not be freed. */
bool plugin_load(const plugin *chosen, int ranks, const char **problem);

/* The function that stands in for an MPI call on this rank, or else that call. */
#define PLUGIN_OR(mpi_call, rank) (plugin_function(rank) ? (__typeof__(&(mpi_call)))plugin_function(rank) : (mpi_call))
void *plugin_function(int rank);

#endif
