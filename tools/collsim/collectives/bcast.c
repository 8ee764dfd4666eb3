#include "collectives/bcast/bcast.h"

#include "collectives/facts.h"
#include "search/tables.h"

enum { OPENMPI_ID = 7 };

static const char *lacks_room_for_ranks(const layout *where)
{
    enum { MOST_RANKS = 128 };
    return where->ranks > MOST_RANKS ? "it has room for 128 ranks" : NULL;
}

static const builtin builtins[] = {
    {"smpi:default", "Binomial tree"},
    {"smpi:arrival_pattern_aware", "Pipelined chains of the ranks that have arrived"},
    {"smpi:arrival_pattern_aware_wait", "The same, with a root that waits for arrivals",
     .lacks_room = lacks_room_for_ranks},
    {"smpi:arrival_scatter", "A scatter and a ring among the ranks that have arrived"},
    {"smpi:binomial_tree", "Binomial tree, as MPICH has it"},
    {"smpi:flattree", "Linear, all sends posted at once"},
    {"smpi:flattree_pipeline", "Linear, in 8 KiB segments"},
    {"smpi:NTSB", "Pipelined binary tree"},
    {"smpi:NTSL", "Pipelined chain"},
    {"smpi:NTSL_Isend", "The same, with sends that do not block"},
    {"smpi:scatter_LR_allgather", "Binomial scatter, then a ring"},
    {"smpi:scatter_rdb_allgather", "Binomial scatter, then recursive doubling"},
    {"smpi:SMP_binary", "Pipelined binary tree of hosts, chains inside", HOST_AWARE},
    {"smpi:SMP_binomial", "Binomial trees between and in hosts", HOST_AWARE},
    {"smpi:SMP_linear", "Pipelined chains between and in hosts", HOST_AWARE},
    {"smpi:ompi_split_bintree", "Half of the data down each side of a binary tree, then a swap", HOST_AWARE},
    {"smpi:ompi_pipeline", "Open MPI's pipelined chain"},
    {"smpi:mvapich2_inter_node", "MVAPICH2's broadcast among hosts' leaders", HOST_AWARE},
    {"smpi:mvapich2_intra_node", "MVAPICH2's broadcast for one host", HOST_AWARE},
    {"smpi:mvapich2_knomial_intra_node", "MVAPICH2's k-nomial tree", HOST_AWARE},
    {"smpi:mpich", "MPICH's choice", SELECTOR | HOST_AWARE},
    {"smpi:ompi", "Open MPI's choice", SELECTOR},
    {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR | HOST_AWARE},
    {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
    {0}};

/* Open MPI cuts a broadcast by each rank's own type, and ranks may give different ones. So no rule cuts it. */
static const native openmpi_natives[] = {
    {"binomial tree", "openmpi_rooted:shape=binomial:fan=2:segment=0", .id = 6},
    {"4-nomial tree", "openmpi_rooted:shape=knomial:fan=4:segment=0", .id = 7},
    {"binary tree", "openmpi_rooted:shape=binary:fan=2:segment=0", .id = 5},
    {"four chains", "openmpi_rooted:shape=chains:fan=4:segment=0", .id = 2, .fan = 4},
    {"linear", "smpi:flattree", .id = 1},
    {"scatter and recursive doubling", "smpi:scatter_rdb_allgather", .never_named = true},
    {0}};

static const native smpi_natives[] = {{"default", "smpi:default"}, {"flattree", "smpi:flattree"}, {0}};

const collective_facts bcast_facts = {
    .collective = &bcast_collective,
    .families = rooted_sweep_families,
    .builtins = {builtins, "smpi/bcast"},
    .plugin_parameters = "void *, int, MPI_Datatype, int, MPI_Comm",
    .openmpi = {OPENMPI_ID, openmpi_natives, BLOCK_SIZE},
    .smpi_natives = smpi_natives,
};
