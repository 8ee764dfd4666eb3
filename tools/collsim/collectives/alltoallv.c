#include "collectives/alltoallv/alltoallv.h"

#include "collectives/facts.h"

const collective_facts alltoallv_facts = {
    .collective = &alltoallv_collective,
    .guess = guess_record_routes,
};
