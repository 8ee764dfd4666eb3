/* Hostfiles in the forms of SMPI and MPICH (n1:4), Open MPI (n1 slots=4) and Slurm (n[01-16]). */
#ifndef COLLSIM_PLACEMENT_HOSTFILE_H
#define COLLSIM_PLACEMENT_HOSTFILE_H

#include "platform/read/machine.h"

/* Consecutive slots on one host. */
typedef struct {
    int host, slots;
} slot_run;

/* Gives the slot_runs in the file's order. A host may come more than once. */
GArray *hostfile_read(const machine *m, const char *path, GError **error);

#endif
