#include "collectives/alltoall/alltoall.h"

#include "collectives/facts.h"
#include "search/tables.h"

const collective_facts alltoall_facts = {
    .collective = &alltoall_collective,
    .families = route_families,
};
