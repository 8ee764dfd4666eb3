#include "collectives/scatterv/scatterv.h"

#include "collectives/facts.h"

static const builtin builtins[] = {{"smpi:default", "Linear, all sends posted at once"}, {0}};

const collective_facts scatterv_facts = {
    .collective = &scatterv_collective,
    .guess = guess_record_trees,
    .builtins = {builtins},
    .plugin_parameters =
        "CONST void *, CONST int *, CONST int *, MPI_Datatype, void *, int, MPI_Datatype, int, MPI_Comm",
};
