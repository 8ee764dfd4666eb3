#include "collectives/allreduce/allreduce.h"

#include "collectives/facts.h"
#include "model/floor.h"
#include "search/families.h"

enum { OPENMPI_ID = 2, OPENMPI_MOST_RANKS_IN_RING = 3 };
enum { OMPI_RING_SEGMENT = 1 << 20, OMPI_HOST_AWARE_BELOW = 2048 }; /* bytes, in SMPI's imitation */

static const char *unsegmented_ring(int ranks, int64_t bytes)
{
    return ranks > 1 && bytes > 0 && bytes < (int64_t)ranks * OMPI_RING_SEGMENT ? "smpi:lr" : NULL;
}

/* rab needs the most memory to check, so it comes after those that it may tie with. */
static const builtin builtins[] = {
    {"smpi:default", "Linear reduce, then binomial broadcast"},
    {"smpi:lr", "Ring", LONG_RING},
    {"smpi:rab1", "Recursive halving, then a linear allgather", .all_to_all_phases = 1},
    {"smpi:rab2", "All-to-all, then a linear allgather", .all_to_all_phases = 2},
    {"smpi:rab_rdb", "Recursive halving and doubling"},
    {"smpi:rdb", "Recursive doubling"},
    {"smpi:redbcast", "Reduce, then broadcast"},
    {"smpi:smp_binomial", "Binomial trees in and between hosts", HOST_AWARE},
    {"smpi:smp_binomial_pipeline", "The same, pipelined", HOST_AWARE},
    {"smpi:smp_rdb", "Binomial in hosts, recursive doubling between", HOST_AWARE},
    {"smpi:smp_rsag", "Binomial in hosts, reduce-scatter and allgather between", HOST_AWARE | LONG_RING},
    {"smpi:smp_rsag_lr", "Binomial in hosts, ring between", HOST_AWARE | LONG_RING},
    {"smpi:smp_rsag_rab", "Binomial in hosts, Rabenseifner between", HOST_AWARE},
    {"smpi:ompi_ring_segmented", "Open MPI's ring in 1 MiB segments", LONG_RING, .falls_back_on = unsegmented_ring},
    {"smpi:mvapich2_rs", "MVAPICH2's reduce-scatter and allgather"},
    {"smpi:mvapich2_two_level", "MVAPICH2's reduce in hosts, allreduce between", HOST_AWARE},
    {"smpi:rab", "Rabenseifner's own code", OWN_ARITHMETIC},
    {"smpi:mpich", "MPICH's choice", SELECTOR | HOST_AWARE},
    {"smpi:ompi", "Open MPI's choice", SELECTOR | HOST_AWARE, .host_aware_below = OMPI_HOST_AWARE_BELOW},
    {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR | HOST_AWARE},
    {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
    {0}};

/* Open MPI chooses a ring for long messages only on the smallest communicators. */
static const char *ring_model(const native *self, const call_shape *call)
{
    return call->ranks <= OPENMPI_MOST_RANKS_IN_RING && call->count >= call->ranks ? self->model : NULL;
}

/* The rings receive outside their scratch if a type's data do not start at its address. What "reduce and broadcast"
 * runs depends on Open MPI's version, through its choices for those two. */
static const native openmpi_natives[] = {
    {"recursive doubling", "smpi:rdb", .id = 3},
    {"Rabenseifner", "openmpi_rabenseifner", .id = 6, .model_at = native_unless_too_short_to_halve},
    {"ring", "openmpi_ring", .never_named = true, .model_at = ring_model},
    {"reduce and broadcast", "reduce_bcast", .never_named = true},
    {0}};

static const native smpi_natives[] = {{"rdb", "smpi:rdb"},
                                      {"default", "smpi:default"},
                                      {"redbcast", "smpi:redbcast"},
                                      {"rab_rdb", "smpi:rab_rdb", .needs_commutative = true},
                                      {"lr", "smpi:lr", .needs_commutative = true},
                                      {0}};

/* clang-format off */
static const search_family families[] = {
    MIXED_FAMILY,
    {"fitted_tree", fitted_seeds},
    {"double_tree", rank_tree_seeds},
    {"bucket"},
    {"circulant", radix_seeds},
    {"segmented_ring", ring_seeds},
    {0}};
/* clang-format on */

const collective_facts allreduce_facts = {
    .collective = &allreduce_collective,
    .families = families,
    .own_floor = floor_of_reducing_everywhere,
    .builtins = {builtins, "smpi/allreduce"},
    .plugin_parameters = "CONST void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm",
    .openmpi = {OPENMPI_ID, openmpi_natives, BLOCK_SIZE},
    .smpi_natives = smpi_natives,
};
