/* Slurm's own commands. A job is named as `sbatch --parsable` names it: ID, or ID;CLUSTER. */
#ifndef COLLSIM_SLURM_QUEUE_H
#define COLLSIM_SLURM_QUEUE_H

#include <glib.h>
#include <stdbool.h>

bool queue_check_options(char **sbatch_options, GError **error);

/* Task N's output goes to `folder`/ID_N.log. */
char *queue_submit(const char *script, const char *folder, int tasks, char **sbatch_options, GError **error);

/* A line "STATE REASON" for each part of the job that is still in the queue; "" once it has left. */
char *queue_state(const char *job, GError **error);

bool queue_cancel(const char *job, GError **error);

#endif
