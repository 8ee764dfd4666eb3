#include "collectives/scatterv/scatterv.h"

#include "collectives/facts.h"

const collective_facts scatterv_facts = {
    .collective = &scatterv_collective,
    .guess = guess_record_trees,
};
