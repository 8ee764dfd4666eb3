#include "collectives/reduce_scatter/reduce_scatter.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts reduce_scatter_facts = {
    .collective = &reduce_scatter_collective,
    .families = one_phase_families,
};
