/* Completes a study as Slurm job arrays: submits, waits, and submits again what is missing. */
#ifndef COLLSIM_SLURM_SLURM_H
#define COLLSIM_SLURM_SLURM_H

#include "store/store.h"

enum { DEFAULT_TASKS = 64, MOST_TASKS = 1000 /* Slurm's default MaxArraySize */ };

typedef struct {
    char **sbatch_options;
    int most_tasks;
    bool jobs_given, memory_given; /* if not, a task uses what Slurm gives it */
} slurm_options;

bool slurm_complete(store *st, const slurm_options *options, GError **error);

#endif
