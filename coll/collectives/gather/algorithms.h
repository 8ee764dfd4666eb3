#ifndef COLL_GATHER_ALGORITHMS_H
#define COLL_GATHER_ALGORITHMS_H

#include "schedule/choice.h"

void gather_linear(schedule *s, const choice *chosen);
void gather_binomial(schedule *s, const choice *chosen);
void gather_knomial(schedule *s, const choice *chosen);
void gather_levels(schedule *s, const choice *chosen);
void gather_deadline(schedule *s, const choice *chosen);
void gather_ripple(schedule *s, const choice *chosen);
void gather_spokes(schedule *s, const choice *chosen);

#endif
