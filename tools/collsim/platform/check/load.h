/* Reads a platform file, and lets SimGrid judge the parts that only it can. */
#ifndef COLLSIM_PLATFORM_CHECK_LOAD_H
#define COLLSIM_PLATFORM_CHECK_LOAD_H

#include "platform/read/machine.h"

/* Prints its notes on standard error. */
machine *machine_load(const char *path, GError **error);
/* The same, but its error lists every problem, and SimGrid gets to try any platform that it loads quickly. */
machine *machine_check(const char *path, GError **error);

/* Refuses any KEY:VALUE, meant for --cfg, that SimGrid would abort on. The list may be NULL. */
bool machine_check_settings(const machine *m, char **settings, GError **error);

#endif
