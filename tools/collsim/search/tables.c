#include "search/tables.h"

#include "search/families.h"
#include "search/neighbours.h"

/* clang-format off */
const search_family rooted_sweep_families[] = {
    MIXED_FAMILY,
    {"ripple", ripple_seeds},
    {"deadline", gap_seeds},
    {"levels", radix_list_seeds, radix_list_neighbours},
    {"knomial", radix_seeds},
    {"torus_trees", host_tree_seeds},
    {"striped_trees", striped_seeds},
    {"fitted_tree", fitted_seeds},
    {"pipeline", segment_seeds},
    {0}};

const search_family block_tree_families[] = {
    {"deadline", timed_tree_seeds},
    {"levels", levels_seeds, levels_neighbours},
    {"knomial", radix_seeds},
    {"spokes", spokes_seeds},
    {0}};

const search_family one_phase_families[] = {
    MIXED_FAMILY,
    {"circulant", radix_seeds},
    {"segmented_ring", ring_seeds},
    {"bucket"},
    {0}};

const search_family route_families[] = {
    /* It has p² messages, but so have the libraries, which must not be ahead for want of a try. */
    {"pairwise", window_seeds, .rates_all_seeds = true},
    {"levels", radix_list_seeds, radix_list_neighbours},
    {"bruck", radix_seeds, radix_list_neighbours},
    {0}};

const search_family prefix_families[] = {
    {"doubling", radix_seeds},
    {"blocks", prefix_block_seeds},
    {"chain", segment_seeds},
    {0}};
/* clang-format on */
