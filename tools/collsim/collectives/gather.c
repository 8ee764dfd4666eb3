#include "collectives/gather/gather.h"

#include "collectives/facts.h"
#include "search/tables.h"

static const builtin builtins[] = {{"smpi:default", "Linear, all receives posted at once"},
                                   {"smpi:ompi_basic_linear", "Linear, one receive at a time"},
                                   {"smpi:ompi_binomial", "Binomial tree"},
                                   {"smpi:ompi_linear_sync", "Linear, each rank waiting for the root's call"},
                                   {"smpi:mvapich2_two_level", "MVAPICH2's gather in hosts, then between", HOST_AWARE},
                                   {"smpi:mpich", "MPICH's choice", SELECTOR},
                                   {"smpi:ompi", "Open MPI's choice", SELECTOR},
                                   {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR | HOST_AWARE},
                                   {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE},
                                   {0}};

static const native smpi_natives[] = {{"default", "smpi:default"},
                                      {"ompi_binomial", "smpi:ompi_binomial"},
                                      {"ompi_basic_linear", "smpi:ompi_basic_linear"},
                                      {"ompi_linear_sync", "smpi:ompi_linear_sync"},
                                      {0}};

const collective_facts gather_facts = {
    .collective = &gather_collective,
    .families = block_tree_families,
    .builtins = {builtins, "smpi/gather"},
    .plugin_parameters = "CONST void *, int, MPI_Datatype, void *, int, MPI_Datatype, int, MPI_Comm",
    .openmpi = {.hazard = OPENMPI_READS_IGNORED_TYPE},
    .smpi_natives = smpi_natives,
};
