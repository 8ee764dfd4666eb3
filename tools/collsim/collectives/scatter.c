#include "collectives/scatter/scatter.h"

#include "collectives/facts.h"
#include "search/tables.h"

static const builtin builtins[] = {
    {"smpi:default", "Linear, all sends posted at once"},
    {"smpi:ompi_basic_linear", "Linear, one send at a time"},
    {"smpi:ompi_linear_nb", "Open MPI's linear scatter with sends that do not block"},
    {"smpi:ompi_binomial", "Binomial tree"},
    {"smpi:mvapich2_two_level_binomial", "MVAPICH2's binomial scatter between hosts, then inside", HOST_AWARE},
    {"smpi:mvapich2_two_level_direct", "MVAPICH2's linear scatter between hosts, then inside", HOST_AWARE},
    {"smpi:mpich", "MPICH's choice", SELECTOR},
    {"smpi:ompi", "Open MPI's choice", SELECTOR},
    {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR | HOST_AWARE},
    {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
    {0}};

static const native smpi_natives[] = {{"default", "smpi:default"},
                                      {"ompi_basic_linear", "smpi:ompi_basic_linear"},
                                      {"ompi_binomial", "smpi:ompi_binomial"},
                                      {0}};

const collective_facts scatter_facts = {
    .collective = &scatter_collective,
    .families = block_tree_families,
    .builtins = {builtins, "smpi/scatter"},
    .plugin_parameters = "CONST void *, int, MPI_Datatype, void *, int, MPI_Datatype, int, MPI_Comm",
    .openmpi = {.hazard = OPENMPI_READS_IGNORED_TYPE},
    .smpi_natives = smpi_natives,
};
