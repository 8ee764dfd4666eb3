/* Runs a job, reads what it prints, and sees to it that all its processes end. */
#ifndef COLLSIM_LAUNCH_SUPERVISOR_H
#define COLLSIM_LAUNCH_SUPERVISOR_H

#include <glib.h>
#include <stdbool.h>

/* In its errors, these follow the launcher's name, and precede the job's own words. */
#define HAS_HUNG " hung: "
#define LAST_WORDS ". It said:\n"

/* As launcher_run. */
bool supervise(char *const *argv, double patience_s, bool (*handle)(const char *line, void *user, GError **error),
               void *user, GError **error);

#endif
