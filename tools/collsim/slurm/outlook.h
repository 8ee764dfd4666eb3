/* Whether a job in Slurm's queue will get anywhere, judged from what squeue says of it. */
#ifndef COLLSIM_SLURM_OUTLOOK_H
#define COLLSIM_SLURM_OUTLOOK_H

#include <stdbool.h>

/* An array has the first of these that any of its tasks has. */
typedef enum {
    JOB_RUNNING,
    JOB_WAITING,       /* for nodes, its turn, or something else that time brings */
    JOB_HELD,          /* until a person releases it */
    JOB_IMPOSSIBLE,    /* it asks for what it may never have */
    JOB_LAUNCH_FAILED, /* Slurm holds it since a node could not start it; another node may */
    JOB_GONE
} job_outlook;

/* From squeue's %T, %r, and whether %Q is 0. */
job_outlook outlook_of(const char *state, const char *reason, bool has_no_priority);

#endif
