/* Finds the groups that share an uplink, from how their traffic slows each other. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_BY_CONTENTION_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_BY_CONTENTION_H

#include "measure/network/hierarchy/search.h"

/* Splits off a switch the groups that one level of contention shows. Others may remain inside and among them. */
void split_by_contention(search *s, int node);

#endif
