#include "collectives/gatherv/gatherv.h"

#include "collectives/facts.h"

static const builtin builtins[] = {{"smpi:default", "Linear, all receives posted at once"}, {0}};

const collective_facts gatherv_facts = {
    .collective = &gatherv_collective,
    .guess = guess_size_trees,
    .builtins = {builtins},
    .plugin_parameters =
        "CONST void *, int, MPI_Datatype, void *, CONST int *, CONST int *, MPI_Datatype, int, MPI_Comm",
};
