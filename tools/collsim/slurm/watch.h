/* Waits for a job, and tells the user how it is doing. */
#ifndef COLLSIM_SLURM_WATCH_H
#define COLLSIM_SLURM_WATCH_H

#include "slurm/queue.h"

/* Gives the work done so far, such as "3 of 8 points". */
typedef char *progress_describer(void *user);

/* Returns once the job has left the queue or has shown that it will not start, which `status` tells apart. Ctrl-C and
 * `kill` cancel the job, and are an error. */
bool watch_job(const char *job, progress_describer *progress, void *user, job_status *status, GError **error);

/* Between these two, Ctrl-C and `kill` wait for watch_job, so that neither leaves a job that was just submitted. A
 * hang-up does leave it running, for the next command to pick up. */
void watch_catch_signals(void);
void watch_release_signals(void);

#endif
