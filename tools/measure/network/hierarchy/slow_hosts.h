/* A slow host needs less than its fair share of an uplink, so it is never late in a tournament, and lands anywhere. */
#ifndef MEASURE_NETWORK_HIERARCHY_SLOW_HOSTS_H
#define MEASURE_NETWORK_HIERARCHY_SLOW_HOSTS_H

#include "measure/network/hierarchy/search.h"

/* Moves each to its side of every uplink, which is crowded for the test with so many flows that even it is late. */
void place_slow_hosts(search *s);

#endif
