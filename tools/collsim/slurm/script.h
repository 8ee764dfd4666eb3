/* The batch script of a job array in which each task is an ordinary `collsim study` on the shared directory. */
#ifndef COLLSIM_SLURM_SCRIPT_H
#define COLLSIM_SLURM_SCRIPT_H

#include "slurm/options.h"
#include "store/store.h"

typedef struct {
    int ranks;
    int64_t bytes;
} study_point;

/* `points` has those of one rank count together. They are dealt round the tasks. `dir` is absolute. */
char *batch_script(const store *st, const char *dir, const slurm_options *options, const GArray *points, int tasks);

#endif
