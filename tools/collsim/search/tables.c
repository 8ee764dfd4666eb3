#include "search/tables.h"

#include "search/families.h"

enum { LEAST_SEGMENT_BYTES = 2048, MOST_SEEDED_SEGMENTS = 64, MOST_HOSTS_TO_FIT = 256 };

/* Both kinds of tree, by turns. Fitting one takes long on many hosts. */
static void seed_trees(search *s)
{
    bool small = s->net->hosts.count <= MOST_HOSTS_TO_FIT || s->proposals->len == 0;
    int64_t most_segments = CLAMP(s->call.count * s->call.unit / LEAST_SEGMENT_BYTES, 1, MOST_SEEDED_SEGMENTS);
    for (int segments = 1; segments <= most_segments; segments *= 4) {
        if (small)
            search_try(s, "fitted_tree:segments=%d", segments);
        if (small || !s->call.commutative)
            search_try(s, "double_tree:segments=%d", segments);
    }
}

const search_family allreduce_families[] = {{"mixed", mixed_seeds, mixed_neighbours, mixed_refine},
                                            {"fitted_tree", seed_trees},
                                            {"bucket"},
                                            {"circulant"},
                                            {0}};

const search_family barrier_families[] = {{"mixed"}, {"deadline"}, {"fitted_tree"}, {"knomial"}, {0}};

const search_family rooted_sweep_families[] = {{"deadline"},
                                               {"ripple"},
                                               {"double_tree"},
                                               {"pipeline"},
                                               {"fitted_tree"},
                                               {"torus_trees"},
                                               {"mixed", mixed_seeds, mixed_neighbours, mixed_refine},
                                               {0}};

const search_family block_tree_families[] = {{"deadline", timed_tree_seeds},
                                             {"levels", levels_seeds, levels_neighbours},
                                             {"knomial", knomial_seeds},
                                             {"spokes", spokes_seeds},
                                             {0}};

const search_family one_phase_families[] = {
    {"mixed", mixed_seeds, mixed_neighbours, mixed_refine}, {"bucket"}, {"circulant"}, {0}};

const search_family route_families[] = {{"levels"}, {"bruck"}, {"pairwise"}, {0}};

const search_family prefix_families[] = {{"doubling"}, {"chain"}, {0}};
