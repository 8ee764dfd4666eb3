/* The "job" of study.json, which only a study on a real machine has. NULL stands for a simulated one's throughout. */
#ifndef COLLSIM_STORE_JOB_ENTRY_H
#define COLLSIM_STORE_JOB_ENTRY_H

#include "study/options.h"

json_t *job_entry_new(const real_job *job);

/* NULL if they are equal. Otherwise, what sets the stored one apart, as in "another launcher". */
char *job_entry_difference(const json_t *stored, const json_t *wanted);

/* --mpi, -- and the launcher's words. */
GStrv job_entry_arguments(const json_t *entry);

#endif
