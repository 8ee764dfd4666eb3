/* The tests that an uplink must pass to enter the tree, and to stay in it. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_UPLINKS_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_UPLINKS_H

#include "measure/network/hierarchy/search.h"

/* Whether a rate is less than the links on either side could carry, beyond doubt. */
static inline bool is_bottleneck(const search *s, double rate, double offered)
{
    return rate < (s->is_noisy ? 0.8 : 0.88) * offered;
}

typedef enum { ANY_BOTTLENECK, CLEAR_BOTTLENECK } evidence;

/* Splits these links off a switch if they behave as a group behind one uplink: their traffic with the others is held
 * back, whichever of those take part, and the others' own traffic does not disturb theirs. */
bool try_group(search *s, int node, const int *members, int count, evidence needed);

/* Times each uplink again, now that the links around it are known, and takes out those that explain nothing. */
void merge_idle_uplinks(search *s);

#endif
