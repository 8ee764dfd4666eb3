/* Finds the groups that share an uplink, from how their traffic slows each other. */
#ifndef MEASURE_NETWORK_HIERARCHY_BY_CONTENTION_H
#define MEASURE_NETWORK_HIERARCHY_BY_CONTENTION_H

#include "measure/network/hierarchy/search.h"

/* Splits off a switch the groups that one level of contention shows. Others may remain inside and among them. */
void split_by_contention(search *s, int node);

/* Times each uplink again, now that the links around it are known, and takes out those that explain nothing. */
void merge_idle_uplinks(search *s);

/* Whether a rate is clearly less than the links on either side could carry. */
bool is_bottleneck(const search *s, double rate, double offered);

#endif
