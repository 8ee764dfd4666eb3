/* Allreduce's own algorithms. It shares the others, in patterns/. */
#ifndef COLL_COLLECTIVES_ALLREDUCE_ALGORITHMS_H
#define COLL_COLLECTIVES_ALLREDUCE_ALGORITHMS_H

#include "schedule/choice.h"

void allreduce_rabenseifner(schedule *s, const choice *chosen);
void allreduce_bine(schedule *s, const choice *chosen);
void allreduce_openmpi_ring(schedule *s, const choice *chosen);

#endif
