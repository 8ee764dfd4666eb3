#include "collectives/reduce/reduce.h"

#include "collectives/facts.h"
#include "search/tables.h"

enum { OPENMPI_ID = 11 };

static const builtin builtins[] = {{"smpi:default", "Linear, all receives posted at once"},
                                   {"smpi:arrival_pattern_aware", "Pipelined chains of the ranks that have arrived"},
                                   {"smpi:binomial", "Binomial tree"},
                                   {"smpi:flat_tree", "Linear, one receive at a time"},
                                   {"smpi:NTSL", "Pipelined chain"},
                                   {"smpi:scatter_gather", "Recursive halving, then a binomial gather"},
                                   {"smpi:ompi_chain", "Open MPI's chains"},
                                   {"smpi:ompi_pipeline", "Open MPI's pipelined chain"},
                                   {"smpi:ompi_basic_linear", "Open MPI's linear reduce"},
                                   {"smpi:ompi_in_order_binary", "Open MPI's binary tree in rank order"},
                                   {"smpi:ompi_binary", "Open MPI's binary tree"},
                                   {"smpi:ompi_binomial", "Open MPI's binomial tree"},
                                   {"smpi:mvapich2_knomial", "MVAPICH2's k-nomial tree"},
                                   {"smpi:mvapich2_two_level", "MVAPICH2's reduce in hosts, then between", HOST_AWARE},
                                   {"smpi:rab", "Rabenseifner's own code", OWN_ARITHMETIC},
                                   {"smpi:mpich", "MPICH's choice", SELECTOR | HOST_AWARE},
                                   {"smpi:ompi", "Open MPI's choice", SELECTOR},
                                   {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR | HOST_AWARE},
                                   {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
                                   {0}};

/* A tree, whole and in short and long segments. All ranks of a reduce give one type, so they cut alike. */
/* clang-format off */
#define TREE(title, shape, ...)                                                                                 \
    {title, "openmpi_rooted:shape=" shape ":segment=0", __VA_ARGS__},                                           \
    {title ", 8 KiB segments", "openmpi_rooted:shape=" shape ":segment=8KiB", .segment = 8 << 10, __VA_ARGS__}, \
    {title ", 64 KiB segments", "openmpi_rooted:shape=" shape ":segment=64KiB", .segment = 64 << 10, __VA_ARGS__}
/* clang-format on */

static const native openmpi_natives[] = {
    TREE("binary tree in rank order", "in_order:fan=2", .id = 6),
    {"linear", "smpi:ompi_basic_linear", .id = 1},
    {"Rabenseifner", "openmpi_rooted:shape=halving:fan=2:segment=0", .id = 7,
     .model_at = native_unless_too_short_to_halve},
    TREE("binomial tree", "knomial:fan=2", .id = 5, .needs_commutative = true),
    TREE("binary tree", "binary:fan=2", .id = 4, .needs_commutative = true),
    TREE("pipeline", "chains:fan=1", .id = 3, .needs_commutative = true),
    TREE("four chains", "chains:fan=4", .id = 2, .fan = 4, .needs_commutative = true),
    {0}};

static const native smpi_natives[] = {
    {"default", "smpi:default"}, {"ompi_basic_linear", "smpi:ompi_basic_linear"}, {"binomial", "smpi:binomial"}, {0}};

const collective_facts reduce_facts = {
    .collective = &reduce_collective,
    .families = rooted_sweep_families,
    .builtins = {builtins, "smpi/reduce"},
    .plugin_parameters = "CONST void *, void *, int, MPI_Datatype, MPI_Op, int, MPI_Comm",
    .openmpi = {OPENMPI_ID, openmpi_natives, BLOCK_SIZE},
    .smpi_natives = smpi_natives,
};
