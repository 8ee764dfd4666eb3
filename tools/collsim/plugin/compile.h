/* Makes plug-ins of users' C files, with smpicc. */
#ifndef COLLSIM_PLUGIN_COMPILE_H
#define COLLSIM_PLUGIN_COMPILE_H

#include "measure/plugin.h"
#include "schedule/schedule.h"

#include <glib.h>

/* An array of plugin pointers; empty if `paths` is NULL. The compiler's messages go to standard error. */
GPtrArray *plugins_compile(char *const *paths, const collective *which, GError **error);

#endif
