#include "collectives/allgatherv/allgatherv.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts allgatherv_facts = {
    .collective = &allgatherv_collective,
    .families = one_phase_families,
};
