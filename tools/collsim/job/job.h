/* Runs smpicc programs as one job, with one MPI_COMM_WORLD. */
#ifndef COLLSIM_JOB_JOB_H
#define COLLSIM_JOB_JOB_H

#include "placement/applications.h"
#include "placement/placement.h"
#include "simgrid/costs.h"
#include "simgrid/launch.h"

typedef struct {
    const machine *machine;
    const machine_costs *costs;
    const placement *placement;
    const GArray *applications;
    char **settings;   /* KEY:VALUE for SimGrid, or NULL; they win over the platform's */
    const char *layer; /* optional: a shared library, linked to SimGrid, whose MPI functions replace SMPI's */
    bool verbose;      /* shows SimGrid's log */
} job;

/* False unless every process ends with status 0. The processes inherit the environment and the standard streams. */
bool job_run(const job *spec, GError **error);

/* The path of one of the command's modules, such as "launcher.so". */
char *job_module_path(const char *name);

/* Says what went wrong, if anything, from the launcher's record and the simulation's wait status. */
bool job_judge(const job *spec, const launch *record, int status, GError **error);

#endif
