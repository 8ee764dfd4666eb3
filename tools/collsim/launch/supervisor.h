/* Runs a job, reads what it prints, and sees to it that all its processes end. */
#ifndef COLLSIM_LAUNCH_SUPERVISOR_H
#define COLLSIM_LAUNCH_SUPERVISOR_H

#include <glib.h>
#include <stdbool.h>

/* In its errors, these follow the launcher's name, and precede the job's own words. */
#define HAS_HUNG " hung: "
#define LAST_WORDS ". It said:\n"

/* Gets each line of the job's standard output, without its end. False, with an error, stops the job. */
typedef bool line_handler(const char *line, void *user, GError **error);

typedef struct {
    line_handler *handle;
    bool (*has_all)(const void *user); /* a job that ends before this has failed, even with status 0 */
    void *user;
} job_listener;

/* As launcher_run. */
bool supervise(char *const *argv, double patience_s, job_listener listener, GError **error);

#endif
