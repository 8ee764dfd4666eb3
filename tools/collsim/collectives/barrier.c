#include "collectives/barrier/barrier.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts barrier_facts = {
    .collective = &barrier_collective,
    .families = barrier_families,
};
