/* What the steps of the search for the hierarchy share. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_SEARCH_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_SEARCH_H

#include "measure/network/hierarchy/basics.h"
#include "measure/network/hierarchy/prober.h"
#include "measure/network/hierarchy/tree.h"

typedef struct {
    prober *network;
    network_tree tree;
    uint64_t random_state;
    double deadline; /* of the present step */
    double grace;    /* after it, to test the groups that a tournament has shown by then */
    bool cut_short;  /* some step met its deadline */

    float *latencies; /* hosts x hosts; 0 until measured */
    double usual_latency, longest_latency;
    double latency_jitter; /* by which pings of one pair differ */
    double latency_noise;  /* latencies that differ by less are the same */

    double duration; /* flows are sized to take this long if nothing unknown slows them */
    bool is_noisy;   /* the same flows take different times, so experiments are repeated */
} search;

static inline bool out_of_time(search *s)
{
    bool late = s->network->now(s->network) > s->deadline;
    s->cut_short |= late;
    return late;
}

#endif
