/* A user's algorithm: a function with the signature of the MPI call, in a shared library. */
#ifndef COLLSIM_MEASURE_PLUGIN_H
#define COLLSIM_MEASURE_PLUGIN_H

#include "base/reason.h"
#include "schedule/collective.h"

typedef struct {
    char *name; /* with the prefix */
    char *function;
    char *library; /* the bytes of its file */
    size_t library_size;
    bool has_globals; /* so each rank needs a copy of its own */
    char *own_header; /* one that its source includes and that is not the system's or MPI's; else NULL */
} plugin;

/* Loads it for `ranks` ranks of this process, and gives each its function. */
bool plugin_load(const plugin *chosen, int ranks, any_function **functions, reason *why);

#endif
