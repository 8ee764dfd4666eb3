/* What `collsim study --slurm` was given. */
#ifndef COLLSIM_SLURM_OPTIONS_H
#define COLLSIM_SLURM_OPTIONS_H

#include <stdbool.h>

enum { DEFAULT_TASKS = 64, MOST_TASKS = 1000 /* Slurm's default MaxArraySize */ };

typedef struct {
    char **sbatch_options;
    int most_tasks;
    bool jobs_given, memory_given; /* if not, a task uses what Slurm gives it */
} slurm_options;

#endif
