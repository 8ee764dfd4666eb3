/* What the hooks keep about each of SMPI's processes. */
#ifndef COLLSIM_SIMGRID_PROCESSES_H
#define COLLSIM_SIMGRID_PROCESSES_H

#include "simgrid/costs.h"

#include <mpi.h>
#include <simgrid/forward.h>

typedef struct {
    long pid; /* SimGrid's number */
    int rank; /* -1 for an actor that is none */
    sg_host_t host;
    const machine_costs *costs; /* on that host */
    bool builds_communicators;  /* it is building SMPI's communicators by host */
    bool does_own_arithmetic;   /* it is in an algorithm that never calls the operator */
    long latest_source;         /* SimGrid's number for the sender of the receive that it made last */
} smpi_process;

/* By SimGrid's number. A process that has been asked for stays known after it ends; else that gives NULL. */
smpi_process *process_by_pid(long pid);
smpi_process *process_running(void);
smpi_process *process_in(MPI_Comm comm, int rank);

/* SMPI's own members, without the checks and the references of MPI's calls. */
int communicator_size(MPI_Comm comm) __asm__("_ZNK7simgrid4smpi4Comm4sizeEv");
int communicator_rank(MPI_Comm comm) __asm__("_ZNK7simgrid4smpi4Comm4rankEv");
int communicator_id(MPI_Comm comm) __asm__("_ZNK7simgrid4smpi4Comm2idEv");
MPI_Comm communicator_of_leaders(MPI_Comm comm) __asm__("_ZNK7simgrid4smpi4Comm16get_leaders_commEv");
MPI_Group communicator_group(MPI_Comm comm) __asm__("_ZN7simgrid4smpi4Comm5groupEv");

#endif
