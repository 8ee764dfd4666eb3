/* Correlation clustering: parts items so that the sum of the affinities inside the clusters is high. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_CLUSTERS_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_CLUSTERS_H

/* `affinity` is count x count and symmetric: above 0 for items that belong together, below for those that do not, and 0
 * where nothing is known. Gives each item a label below `count`. */
void find_clusters(const float *affinity, int count, int *label);

#endif
