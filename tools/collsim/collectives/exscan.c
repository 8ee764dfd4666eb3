#include "collectives/exscan/exscan.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts exscan_facts = {
    .collective = &exscan_collective,
    .families = prefix_families,
};
