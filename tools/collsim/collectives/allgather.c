#include "collectives/allgather/allgather.h"

#include "collectives/facts.h"
#include "search/tables.h"

/* A rank keeps a request for each host and each other rank of its own. Where hosts differ, it has no such others. */
static const char *lacks_room_for_requests(const layout *where)
{
    enum { MOST_REQUESTS = 128 };
    for (int rank = 0; rank < where->ranks; rank++)
        if (where->nodes[where->host[rank]].size * where->host_count != where->ranks)
            return NULL;
    return where->ranks - where->host_count > MOST_REQUESTS ? "it has room for 128 messages inside a host" : NULL;
}

static const builtin builtins[] = {
    {"smpi:default", "Every block straight, all at once", ALL_AT_ONCE},
    {"smpi:2dmesh", "Along the rows of a grid, then its columns"},
    {"smpi:3dmesh", "The same in three dimensions"},
    {"smpi:bruck", "Bruck: all so far to the rank 1, 2, 4, ... behind"},
    {"smpi:GB", "Gather, then broadcast"},
    {"smpi:loosely_lr", "Rings between hosts, overlapped with exchanges inside", HOST_AWARE,
     .lacks_room = lacks_room_for_requests},
    {"smpi:NTSLR", "Ring"},
    {"smpi:NTSLR_NB", "The same, with all receives posted at once"},
    {"smpi:pair", "Every block straight, in pairs"},
    {"smpi:rdb", "Recursive doubling"},
    {"smpi:rhv", "Recursive doubling, farthest first"},
    {"smpi:ring", "Every block straight, to one rank after another"},
    {"smpi:SMP_NTS", "A ring of hosts, chains inside", HOST_AWARE},
    {"smpi:smp_simple", "Straight in hosts and between their leaders", HOST_AWARE},
    {"smpi:spreading_simple", "Every block straight, all at once, starting from the next rank", ALL_AT_ONCE},
    {"smpi:ompi_neighborexchange", "Two blocks at a time with each neighbour by turns"},
    {"smpi:mvapich2_smp", "MVAPICH2's gather in hosts, allgather between, broadcast", HOST_AWARE},
    {"smpi:mpich", "MPICH's choice", SELECTOR},
    {"smpi:ompi", "Open MPI's choice", SELECTOR},
    {"smpi:mvapich2", "MVAPICH2's choice", SELECTOR | HOST_AWARE},
    {"smpi:impi", "Intel MPI's choice", SELECTOR | HOST_AWARE | STRAGGLER},
    {0}};

static const native smpi_natives[] = {{"default", "smpi:default"}, {"bruck", "smpi:bruck"}, {"NTSLR", "smpi:NTSLR"},
                                      {"rdb", "smpi:rdb"},         {"ring", "smpi:ring"},   {0}};

const collective_facts allgather_facts = {
    .collective = &allgather_collective,
    .families = one_phase_families,
    .builtins = {builtins, "smpi/allgather"},
    .plugin_parameters = "CONST void *, int, MPI_Datatype, void *, int, MPI_Datatype, MPI_Comm",
    .openmpi = {.hazard = OPENMPI_READS_IGNORED_TYPE},
    .smpi_natives = smpi_natives,
};
