/* SimGrid gives all links of a fat tree or a dragonfly one bandwidth and one latency. These properties of a <cluster>
 * give each level its own, from the hosts up. SimGrid's copy of a platform has them as bare numbers between ';'. */
#ifndef COLLSIM_SIMGRID_CLUSTER_LEVELS_H
#define COLLSIM_SIMGRID_CLUSTER_LEVELS_H

#define LEVEL_BANDWIDTHS "level_bandwidths"
#define LEVEL_LATENCIES "level_latencies"

/* Before the platform is loaded. */
void cluster_levels_install(void);

#endif
