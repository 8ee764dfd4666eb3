#include "collectives/allgather/allgather.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts allgather_facts = {
    .collective = &allgather_collective,
    .families = one_phase_families,
};
