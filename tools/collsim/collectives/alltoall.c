#include "collectives/alltoall/alltoall.h"

#include "collectives/facts.h"
#include "search/tables.h"

static const builtin builtins[] = {
    {"smpi:default", "Open MPI's choice, without its other collectives"},
    {"smpi:2dmesh", "All data along the rows of a grid, then blocks along its columns"},
    {"smpi:3dmesh", "The same in three dimensions"},
    {"smpi:basic_linear", "Every block straight, all at once", ALL_AT_ONCE},
    {"smpi:bruck", "Bruck: half of the blocks to the rank 1, 2, 4, ... ahead"},
    {"smpi:rdb", "Recursive doubling of all data"},
    {"smpi:pair", "In pairs", POWERS_OF_TWO},
    {"smpi:pair_rma", "In pairs, with one-sided puts", POWERS_OF_TWO},
    {"smpi:pair_light_barrier", "In pairs, with a signal before each round", POWERS_OF_TWO},
    {"smpi:pair_mpi_barrier", "In pairs, with a barrier before each round", POWERS_OF_TWO},
    {"smpi:pair_one_barrier", "In pairs, after one barrier", POWERS_OF_TWO},
    {"smpi:ring", "To one rank after another"},
    {"smpi:ring_light_barrier", "The same, with a signal before each round"},
    {"smpi:ring_mpi_barrier", "The same, with a barrier before each round"},
    {"smpi:ring_one_barrier", "The same, after one barrier"},
    {"smpi:mvapich2_scatter_dest", "Every block straight, four ranks at a time"},
    {"smpi:mpich", "MPICH's choice", SELECTOR},
    {"smpi:ompi", "Open MPI's choice", SELECTOR},
    {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR},
    {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
    {0}};

static const native smpi_natives[] = {{"basic_linear", "smpi:basic_linear"},
                                      {"bruck", "smpi:bruck"},
                                      {"ring", "smpi:ring"},
                                      {"mvapich2_scatter_dest", "smpi:mvapich2_scatter_dest"},
                                      {0}};

const collective_facts alltoall_facts = {
    .collective = &alltoall_collective,
    .families = route_families,
    .builtins = {builtins, "smpi/alltoall"},
    .plugin_parameters = "CONST void *, int, MPI_Datatype, void *, int, MPI_Datatype, MPI_Comm",
    .openmpi = {.hazard = OPENMPI_READS_IGNORED_TYPE},
    .smpi_natives = smpi_natives,
};
