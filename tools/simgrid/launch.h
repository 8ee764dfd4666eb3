/* What the command shares with the launcher, a module that SMPI runs in place of the job's programs. */
#ifndef COLLSIM_SIMGRID_LAUNCH_H
#define COLLSIM_SIMGRID_LAUNCH_H

#include "simgrid/costs.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *bytes;
    size_t size;
} image;

typedef enum { PROCESS_RUNNING, PROCESS_EXITED, PROCESS_ABORTED, PROCESS_CRASHED, PROCESS_NOT_LOADED } process_state;

typedef struct {
    int application;
    const image *program;
    char **argv;
    /* The launcher fills in the rest. */
    bool in_mpi; /* between MPI_Init and MPI_Finalize */
    process_state state;
    int code; /* the exit status, MPI_Abort's code or the signal */
} process;

/* In memory that the simulation shares with the command, so that it outlives a crash. */
typedef struct {
    image layer; /* optional: a library whose MPI functions replace SMPI's; each process gets its own copy */
    bool ran_to_the_end;
    int culprit; /* the rank that ended the job, or -1 */
    char load_error[512];
    int ranks;
    process processes[];
} launch;

/* Runs the job in this process, and ends it. `arguments` are SimGrid's command line, with the platform last. */
_Noreturn void launch_simulate(launch *job, const char *launcher_path, const machine_costs *costs, char **arguments);

/* The launcher's entry point, to call before smpi_main. `own_file` is a descriptor of the launcher itself. */
typedef void launcher_setup(launch *job, int own_file);
launcher_setup launcher_prepare;

#endif
