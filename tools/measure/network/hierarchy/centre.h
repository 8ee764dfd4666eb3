/* Chooses the top of a finished tree, which timing alone does not tell. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_CENTRE_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_CENTRE_H

#include "measure/network/hierarchy/tree.h"

/* Puts it in the middle of the longest path, if latency showed that path's links, or else where no link has more than
 * half the hosts below it. That may be in the middle of a link, so that two equal racks look equal. */
void tree_centre(network_tree *tree);

#endif
