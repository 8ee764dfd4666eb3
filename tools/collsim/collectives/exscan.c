#include "collectives/exscan/exscan.h"

#include "collectives/facts.h"
#include "search/tables.h"

enum { OPENMPI_ID = 8 };

static const builtin builtins[] = {{"smpi:default", "Every rank sends to all after it, at once", ALL_AT_ONCE}, {0}};

static const native openmpi_natives[] = {
    {"linear", "openmpi_chain", .id = 1}, {"recursive doubling", "openmpi_doubling", .id = 2}, {0}};

const collective_facts exscan_facts = {
    .collective = &exscan_collective,
    .families = prefix_families,
    .builtins = {builtins},
    .plugin_parameters = "CONST void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm",
    .openmpi = {OPENMPI_ID, openmpi_natives, ANY_SIZE},
};
