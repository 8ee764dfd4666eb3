/* A measured torus or dragonfly as a SimGrid cluster. */
#ifndef COLLSIM_DISCOVER_LATTICE_CLUSTER_H
#define COLLSIM_DISCOVER_LATTICE_CLUSTER_H

#include "discover/measured_network.h"
#include "platform/write/switch_tree.h"

/* Whether there is a lattice, and its hosts' names differ only in a number, as a cluster's must. */
bool lattice_is_a_cluster(const measured_network *net);

/* The whole platform. Places that the job left empty get hosts with numbers far above the real ones. */
char *lattice_cluster_xml(const measured_network *net, host_interior usual, double overhead);

#endif
