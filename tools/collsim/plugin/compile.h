/* Makes plug-ins of users' C files, with an MPI's compiler wrapper. */
#ifndef COLLSIM_PLUGIN_COMPILE_H
#define COLLSIM_PLUGIN_COMPILE_H

#include "measure/plugin.h"
#include "schedule/schedule.h"

#include <glib.h>

/* An array of plugin pointers; empty if `paths` is NULL. The compiler's messages go to standard error.
 * `mpi` is as in launch/launcher.h. If it is NULL they only get their names, which is enough to read their results. */
GPtrArray *plugins_compile(char *const *paths, const collective *which, const char *mpi, GError **error);

#endif
