#include "collectives/alltoallv/alltoallv.h"

#include "collectives/facts.h"

enum { OPENMPI_ID = 4 };

/* Two of them are a selector's choice at every point, and that is simulated to its end anyway. */
static const char *as_mpich(int ranks, int64_t bytes)
{
    (void)ranks, (void)bytes;
    return "smpi:mpich";
}

static const char *as_mvapich2(int ranks, int64_t bytes)
{
    (void)ranks, (void)bytes;
    return "smpi:mvapich2";
}

static const builtin builtins[] = {
    {"smpi:default", "Every block straight, all at once", ALL_AT_ONCE},
    {"smpi:bruck", "Every block straight, four ranks at a time", .falls_back_on = as_mpich},
    {"smpi:pair", "In pairs"},
    {"smpi:pair_light_barrier", "In pairs, with a signal before each round"},
    {"smpi:pair_mpi_barrier", "In pairs, with a barrier before each round"},
    {"smpi:pair_one_barrier", "In pairs, after one barrier"},
    {"smpi:ring", "To one rank after another", .falls_back_on = as_mvapich2},
    {"smpi:ring_light_barrier", "The same, with a signal before each round"},
    {"smpi:ring_mpi_barrier", "The same, with a barrier before each round"},
    {"smpi:ring_one_barrier", "The same, after one barrier"},
    {"smpi:ompi_basic_linear", "Open MPI's exchange of all blocks at once", ALL_AT_ONCE},
    {"smpi:mpich", "MPICH's choice", SELECTOR},
    {"smpi:ompi", "Open MPI's choice", SELECTOR},
    {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR},
    {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
    {0}};

static const native openmpi_natives[] = {
    {"linear", "smpi:ompi_basic_linear", .id = 1}, {"pairwise", "smpi:ring", .id = 2}, {0}};

static const native smpi_natives[] = {{"default", "smpi:default"}, {"bruck", "smpi:bruck"}, {"ring", "smpi:ring"}, {0}};

const collective_facts alltoallv_facts = {
    .collective = &alltoallv_collective,
    .guess = guess_record_routes,
    .builtins = {builtins, "smpi/alltoallv"},
    .plugin_parameters = "CONST void *, CONST int *, CONST int *, MPI_Datatype, void *, CONST int *, CONST int *, "
                         "MPI_Datatype, MPI_Comm",
    .openmpi = {OPENMPI_ID, openmpi_natives, ANY_SIZE},
    .smpi_natives = smpi_natives,
};
