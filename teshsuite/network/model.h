/* A network for the search to probe: a tree whose links are shared max-min fairly, with a clock of its own. */
#ifndef TESHSUITE_NETWORK_MODEL_H
#define TESHSUITE_NETWORK_MODEL_H

#include "measure/network/hierarchy/prober.h"
#include "measure/network/hierarchy/tree.h"

#include <stdint.h>

typedef struct {
    double jitter;   /* every time is longer by up to this share, and flows get unequal shares of a link */
    double hiccup_s; /* one host in twenty stalls for up to so long */
    double burst;    /* bytes that an idle link passes at once */
    double quirk;    /* a third of the pairs always answer a ping later by up to this share, as ranks on one core do */
} conditions;

typedef struct {
    prober base;
    network_tree truth;
    conditions weather;
    uint64_t random_state;
    double clock;
} model;

model model_new(network_tree truth, conditions weather, uint64_t seed);

typedef struct {
    int least_hosts, most_hosts, levels;
    double rate;        /* of most hosts */
    double hop_latency; /* of an uplink. If it is 0, every uplink carries at most half of what could be sent to it. */
} tree_recipe;

/* Groups are unequal and scattered, hosts hang on any switch, and some are slow. */
network_tree random_tree(const tree_recipe *recipe, uint64_t seed);
network_tree equal_racks(int racks, int hosts_in_each, double rate, double uplink);

void print_tree(const network_tree *tree, int node);

#endif
