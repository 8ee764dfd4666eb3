/* What the command shares with the launcher, a module that SMPI runs in place of the job's programs. */
#ifndef COLLSIM_SIMGRID_LAUNCH_H
#define COLLSIM_SIMGRID_LAUNCH_H

#include "simgrid/costs.h"

#include <stdbool.h>
#include <stddef.h>

enum { PATH_SLOT_BYTES = 32, SIMGRID_ITSELF = -1 };

/* Room in an image for the path of a library that it needs. */
typedef struct {
    size_t offset;
    int library; /* its place among the program's images, or SIMGRID_ITSELF */
} path_slot;

typedef struct {
    char *bytes;
    size_t size;
    path_slot *slots;
    int slot_count;
} image;

/* A program, and then the libraries that each of its processes has a copy of. */
typedef struct {
    image *at;
    int count;
} image_list;

typedef enum { PROCESS_RUNNING, PROCESS_EXITED, PROCESS_ABORTED, PROCESS_CRASHED, PROCESS_NOT_LOADED } process_state;

typedef struct {
    int application;
    const image_list *program;
    char **argv;
    /* The launcher fills in the rest. */
    bool in_mpi; /* between MPI_Init and MPI_Finalize */
    process_state state;
    int code; /* the exit status, MPI_Abort's code or the signal */
} process;

/* In memory that the simulation shares with the command, so that it outlives a crash. */
typedef struct {
    image_list layer; /* optional: a library whose MPI functions replace SMPI's; each process gets its own copy */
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
