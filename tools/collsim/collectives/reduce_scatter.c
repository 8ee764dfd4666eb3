#include "collectives/reduce_scatter/reduce_scatter.h"

#include "collectives/facts.h"
#include "search/tables.h"

enum { OPENMPI_ID = 12 };

static const builtin builtins[] = {{"smpi:default", "Linear reduce, then linear scatter"},
                                   {"smpi:ompi_basic_recursivehalving", "Recursive halving"},
                                   {"smpi:ompi_ring", "Ring"},
                                   {"smpi:ompi_butterfly", "Recursive halving, nearest first, then a swap"},
                                   {"smpi:mpich_pair", "Every block straight, to one rank after another"},
                                   {"smpi:mpich_rdb", "Recursive doubling"},
                                   {"smpi:mpich_noncomm", "MPICH's halving for an operator that does not commute"},
                                   {"smpi:mpich", "MPICH's choice", SELECTOR},
                                   {"smpi:ompi", "Open MPI's choice", SELECTOR},
                                   {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR},
                                   {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
                                   {0}};

static const native openmpi_natives[] = {
    {"butterfly", "smpi:ompi_butterfly", .id = 4},
    {"recursive halving", "smpi:ompi_basic_recursivehalving", .needs_commutative = true, .id = 2},
    {"ring", "smpi:ompi_ring", .needs_commutative = true, .id = 3},
    {0}};

static const native smpi_natives[] = {{"default", "smpi:default"},
                                      {"ompi_ring", "smpi:ompi_ring", .needs_commutative = true},
                                      {"mpich_pair", "smpi:mpich_pair", .needs_commutative = true},
                                      {0}};

const collective_facts reduce_scatter_facts = {
    .collective = &reduce_scatter_collective,
    .families = one_phase_families,
    .builtins = {builtins, "smpi/reduce_scatter"},
    .plugin_parameters = "CONST void *, void *, CONST int *, MPI_Datatype, MPI_Op, MPI_Comm",
    .openmpi = {OPENMPI_ID, openmpi_natives, TOTAL_SIZE},
    .smpi_natives = smpi_natives,
};
