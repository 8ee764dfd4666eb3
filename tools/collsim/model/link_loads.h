/* The traffic that each link must carry, and so the least time that it all takes. */
#ifndef COLLSIM_MODEL_LINK_LOADS_H
#define COLLSIM_MODEL_LINK_LOADS_H

#include "model/fabric.h"

typedef VECTOR(double) link_loads; /* by link; start from {0} */

static inline void link_loads_add(link_loads *loads, const network_path *path, double volume)
{
    for (int i = 0; i < path->count; i++) {
        while (loads->count <= path->links[i])
            APPEND(*loads) = 0;
        loads->at[path->links[i]] += volume; /* NOLINT(clang-analyzer-core.NullDereference): no link is negative */
    }
}

/* The time that the busiest link needs. Frees the loads. */
static inline double link_loads_drain(link_loads loads, const fabric *net)
{
    double longest = 0;
    for (int link = 0; link < loads.count; link++)
        longest = GREATER(longest, loads.at[link] / net->link_bandwidth.at[link]);
    free(loads.at);
    return longest;
}

#endif
