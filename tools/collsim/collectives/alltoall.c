#include "collectives/alltoall/alltoall.h"

#include "collectives/facts.h"
#include "search/tables.h"

/* Where SMPI's selectors change their choice: in bytes, but for the ranks. */
enum {
    MPICH_LEAST_DIRECT = 256,
    MPICH_LEAST_ONE_BY_ONE = 32768,
    MVAPICH2_LEAST_RANKS = 5,
    MVAPICH2_MOST_RELAYED = 2048
};

/* These run what a selector runs at the same point, which is simulated to its end anyway. */
static const char *as_open_mpi(int ranks, int64_t bytes)
{
    (void)ranks, (void)bytes;
    return "smpi:ompi";
}

static bool is_medium_for_mpich(int64_t bytes) { return bytes >= MPICH_LEAST_DIRECT && bytes < MPICH_LEAST_ONE_BY_ONE; }

static bool is_long_for_mvapich2(int ranks, int64_t bytes)
{
    return ranks >= MVAPICH2_LEAST_RANKS && bytes > MVAPICH2_MOST_RELAYED;
}

static const char *as_selector_four_at_a_time(int ranks, int64_t bytes)
{
    return is_medium_for_mpich(bytes) ? "smpi:mpich" : is_long_for_mvapich2(ranks, bytes) ? "smpi:mvapich2" : NULL;
}

static const char *as_mpich_if_both_agree(int ranks, int64_t bytes)
{
    return is_medium_for_mpich(bytes) && is_long_for_mvapich2(ranks, bytes) ? "smpi:mpich" : NULL;
}

static const char *as_mpich_if_long(int ranks, int64_t bytes)
{
    return bytes >= MPICH_LEAST_ONE_BY_ONE && ranks % 2 == 0 ? "smpi:mpich" : NULL;
}

static const builtin builtins[] = {
    {"smpi:default", "Open MPI's choice, without its other collectives", .falls_back_on = as_open_mpi},
    {"smpi:2dmesh", "All data along the rows of a grid, then blocks along its columns"},
    {"smpi:3dmesh", "The same in three dimensions"},
    {"smpi:basic_linear", "Every block straight, all at once", ALL_AT_ONCE},
    {"smpi:bruck", "Bruck: half of the blocks to the rank 1, 2, 4, ... ahead"},
    {"smpi:rdb", "Recursive doubling of all data"},
    {"smpi:pair", "In pairs"},
    {"smpi:pair_rma", "In pairs, with one-sided puts"},
    {"smpi:pair_light_barrier", "In pairs, with a signal before each round"},
    {"smpi:pair_mpi_barrier", "In pairs, with a barrier before each round"},
    {"smpi:pair_one_barrier", "In pairs, after one barrier"},
    {"smpi:ring", "To one rank after another", .falls_back_on = as_mpich_if_long},
    {"smpi:ring_light_barrier", "The same, with a signal before each round"},
    {"smpi:ring_mpi_barrier", "The same, with a barrier before each round"},
    {"smpi:ring_one_barrier", "The same, after one barrier"},
    {"smpi:mvapich2_scatter_dest", "Every block straight, four ranks at a time",
     .falls_back_on = as_selector_four_at_a_time},
    {"smpi:mpich", "MPICH's choice", SELECTOR},
    {"smpi:ompi", "Open MPI's choice", SELECTOR},
    {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR, .falls_back_on = as_mpich_if_both_agree},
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
