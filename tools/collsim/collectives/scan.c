#include "collectives/scan/scan.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts scan_facts = {
    .collective = &scan_collective,
    .families = prefix_families,
};
