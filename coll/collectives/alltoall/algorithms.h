#ifndef COLL_COLLECTIVES_ALLTOALL_ALGORITHMS_H
#define COLL_COLLECTIVES_ALLTOALL_ALGORITHMS_H

#include "schedule/choice.h"

void alltoall_pairwise(schedule *s, const choice *chosen);
void alltoall_bruck(schedule *s, const choice *chosen);
void alltoall_levels(schedule *s, const choice *chosen);

#endif
