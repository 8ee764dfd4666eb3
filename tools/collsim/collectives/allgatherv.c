#include "collectives/allgatherv/allgatherv.h"

#include "collectives/facts.h"
#include "search/tables.h"

static const builtin builtins[] = {{"smpi:default", "Every block straight, all at once", ALL_AT_ONCE},
                                   {"smpi:GB", "Gather, then broadcast"},
                                   {"smpi:pair", "Every block straight, in pairs"},
                                   {"smpi:ring", "Every block straight, to one rank after another"},
                                   {"smpi:ompi_neighborexchange", "Two blocks at a time with each neighbour by turns"},
                                   {"smpi:ompi_bruck", "Bruck: all so far to the rank 1, 2, 4, ... behind"},
                                   {"smpi:mpich_rdb", "Recursive doubling"},
                                   {"smpi:mpich_ring", "Ring, in 32 KiB segments"},
                                   {"smpi:mpich", "MPICH's choice", SELECTOR},
                                   {"smpi:ompi", "Open MPI's choice", SELECTOR},
                                   {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR},
                                   {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
                                   {0}};

static const native smpi_natives[] = {
    {"default", "smpi:default"}, {"ring", "smpi:ring"}, {"ompi_bruck", "smpi:ompi_bruck"}, {0}};

const collective_facts allgatherv_facts = {
    .collective = &allgatherv_collective,
    .families = one_phase_families,
    .builtins = {builtins, "smpi/allgatherv"},
    .plugin_parameters = "CONST void *, int, MPI_Datatype, void *, CONST int *, CONST int *, MPI_Datatype, MPI_Comm",
    .openmpi = {.hazard = OPENMPI_READS_IGNORED_TYPE},
    .smpi_natives = smpi_natives,
};
