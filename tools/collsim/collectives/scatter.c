#include "collectives/scatter/scatter.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts scatter_facts = {
    .collective = &scatter_collective,
    .families = block_tree_families,
};
