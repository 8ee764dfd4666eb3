#include "collectives/barrier/barrier.h"

#include "collectives/facts.h"
#include "search/families.h"

enum { OPENMPI_ID = 6 };

static const builtin builtins[] = {{"smpi:default", "All report to rank 0, which releases them"},
                                   {"smpi:ompi_basic_linear", "The same, as Open MPI has it"},
                                   {"smpi:ompi_two_procs", "One exchange, for two ranks only"},
                                   {"smpi:ompi_tree", "Up a binomial tree and down again"},
                                   {"smpi:ompi_bruck", "Dissemination: signals to ranks 1, 2, 4, ... ahead"},
                                   {"smpi:ompi_recursivedoubling", "Recursive doubling"},
                                   {"smpi:ompi_doublering", "A token goes twice round a ring"},
                                   {"smpi:mpich_smp", "MPICH's barrier in hosts, then between", HOST_AWARE},
                                   {"smpi:mvapich2_pair", "MVAPICH2's recursive doubling"},
                                   {"smpi:mpich", "MPICH's choice", SELECTOR},
                                   {"smpi:ompi", "Open MPI's choice", SELECTOR},
                                   {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR},
                                   {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
                                   {0}};

static const native openmpi_natives[] = {{"recursive doubling", "smpi:ompi_recursivedoubling", .id = 3},
                                         {"Bruck", "smpi:ompi_bruck", .id = 4},
                                         {"tree", "smpi:ompi_tree", .id = 6},
                                         {"linear", "smpi:ompi_basic_linear", .id = 1},
                                         {0}};

static const native smpi_natives[] = {{"default", "smpi:default"},
                                      {"ompi_recursivedoubling", "smpi:ompi_recursivedoubling"},
                                      {"ompi_bruck", "smpi:ompi_bruck"},
                                      {"ompi_tree", "smpi:ompi_tree"},
                                      {0}};

/* clang-format off */
static const search_family families[] = {
    MIXED_FAMILY,
    {"deadline", gap_seeds},
    {"knomial", radix_seeds},
    {"fitted_tree"},
    {0}};
/* clang-format on */

const collective_facts barrier_facts = {
    .collective = &barrier_collective,
    .families = families,
    .builtins = {builtins, "smpi/barrier"},
    .plugin_parameters = "MPI_Comm",
    .openmpi = {OPENMPI_ID, openmpi_natives, ANY_SIZE},
    .smpi_natives = smpi_natives,
};
