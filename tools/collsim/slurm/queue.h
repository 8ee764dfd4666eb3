/* Slurm's own commands. A job is named as `sbatch --parsable` names it: ID, or ID;CLUSTER. */
#ifndef COLLSIM_SLURM_QUEUE_H
#define COLLSIM_SLURM_QUEUE_H

#include "slurm/outlook.h"

#include <glib.h>
#include <stdbool.h>

bool queue_check_options(char **sbatch_options, GError **error);

/* Task N's output goes to `folder`/ID_N.log. */
char *queue_submit(const char *script, const char *folder, int tasks, char **sbatch_options, GError **error);

typedef struct {
    job_outlook outlook;
    char text[200]; /* such as "pending (Resources)" */
} job_status;

/* It leaves `status` as it is if squeue fails. */
bool queue_status(const char *job, job_status *status, GError **error);

bool queue_cancel(const char *job, GError **error);

#endif
