/* The network that a layout implies: each uplink has a link in each direction, a torus routes one dimension after the
 * other, and copies inside a host share each rank's rate and the host's memory. */
#ifndef COLL_ESTIMATE_LAYOUT_NETWORK_H
#define COLL_ESTIMATE_LAYOUT_NETWORK_H

#include "estimate/network.h"
#include "estimate/prices.h"
#include "topology/layout.h"

/* Both arguments outlive it. */
network_model layout_network_new(const layout *where, const price_list *prices);
void layout_network_free(network_model *net);

#endif
