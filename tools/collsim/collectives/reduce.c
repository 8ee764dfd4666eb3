#include "collectives/reduce/reduce.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts reduce_facts = {
    .collective = &reduce_collective,
    .families = rooted_sweep_families,
};
