#include "collectives/bcast/bcast.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts bcast_facts = {
    .collective = &bcast_collective,
    .families = rooted_sweep_families,
};
