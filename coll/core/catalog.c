/* The catalog. Adding an algorithm is one file and one row here. */
#include "aggregate/algorithms.h"
#include "allreduce/algorithms.h"
#include "allreduce/plan.h"
#include "gather/algorithms.h"
#include "gatherv/algorithms.h"

#define SEGMENTS(fallback)                                                                          \
    {                                                                                               \
        "segments", fallback, "how many pieces of the data are pipelined", .least = 1, .most = 4096 \
    }
#define GIB ((int64_t)1 << 30)

static const algorithm allreduces[] = {
    {"recursive_doubling", "Ranks 1, 2, 4, ... apart swap all their data", .schedule = allreduce_recursive_doubling},
    {"rabenseifner", "Reduce-scatter by halving, allgather by doubling", .schedule = allreduce_rabenseifner},
    {"ring", "Reduce-scatter and allgather round a ring", NEEDS_COMMUTATIVE, .schedule = allreduce_ring},
    {"segmented_ring", "The ring, in pipelined segments", NEEDS_COMMUTATIVE,
     .parameters = {{"segment", "1MiB", "the most bytes in a message", .least = 1, .most = GIB}}, .on_request = true,
     .schedule = allreduce_segmented_ring},
    {"reduce_bcast", "Up a binomial tree and down again", .schedule = allreduce_reduce_bcast},
    {"circulant", "Reduce-scatter and allgather in ⌈lg p⌉ rounds each, for any p", NEEDS_COMMUTATIVE,
     .schedule = allreduce_circulant},
    {"bine", "Halving and doubling between ranks 1, -1, 3, -5, ... apart", NEEDS_COMMUTATIVE, .on_request = true,
     .schedule = allreduce_bine},
    {"double_tree", "Two pipelined binary trees that keep rank order", .parameters = {SEGMENTS("8")},
     .schedule = allreduce_double_tree},
    {"fitted_tree", "A pipelined tree of hosts, fitted to unequal links", NEEDS_COMMUTATIVE,
     .parameters = {SEGMENTS("8")}, .schedule = allreduce_fitted_tree},
    {"mixed", "Mixed radix along the machine's levels, with leaders or lanes",
     .parameters =
         {{"plan", "s",
           "stages joined by '-': s scatter, b both-ways ring, r leader, x exchange, f fused; as in s4l2-b8-x2",
           .check = plan_check},
          SEGMENTS("1"),
          {"ports", "1", "how many slices start in different dimensions of a torus", .least = 1,
           .most = MAX_TORUS_DIMENSIONS}},
     .serves = allreduce_mixed_serves, .schedule = allreduce_mixed},
    {"bucket", "Rings in all dimensions of a torus at once", NEEDS_COMMUTATIVE | NEEDS_TORUS,
     .parameters = {SEGMENTS("2")}, .schedule = allreduce_bucket},
    {0}};

static const algorithm gathers[] = {
    {"linear", "Every rank sends to the root", .schedule = gather_linear},
    {"binomial", "Up a binomial tree", .schedule = gather_binomial},
    {"knomial", "Up a k-nomial tree",
     .parameters = {{"radix", "4", "how many subtrees merge in a round", .least = 2, .most = MAX_RADIX}},
     .schedule = gather_knomial},
    {"levels", "Up a tree that follows the machine's levels",
     .parameters = {{"radix", "0", "how many groups each stage merges, as in 4-8; 0 for a whole level",
                     .most = MAX_RADIX, .list = true},
                    {"segment", "0", "the most bytes in a message of each stage, as in 0-64KiB; 0 for no limit",
                     .most = GIB, .list = true}},
     .schedule = gather_levels},
    {"deadline", "Up the tree that ends soonest, given latencies and the cost of a message",
     .parameters = {{"gap", "100", "the spacing of a rank's receives, in percent of a receive's cost", .least = 1,
                     .most = 1000}},
     .schedule = gather_deadline},
    {"ripple", "Up a tree that grows outwards from the root, nearest ranks first",
     .parameters = {{"gap", "100", "as for deadline", .least = 1, .most = 1000},
                    {"weight", "100", "how much a subtree's bytes count, in percent of their time on the wire",
                     .most = 10000},
                    {"pack", "1", "1 to move whole subtrees onto hosts, or 0", .most = 1}},
     .schedule = gather_ripple},
    {"spokes", "Streams over all of the root's links on a torus", NEEDS_TORUS,
     .parameters = {{"segment", "64KiB", "the most bytes in a message; 0 for no limit", .most = GIB}},
     .schedule = gather_spokes},
    {0}};

#define FORWARD                                                                                           \
    {                                                                                                     \
        "segment", "0", "a leader forwards once it holds this many bytes; 0 to wait for all", .most = GIB \
    }
#define DIRECT                                                                                                  \
    {                                                                                                           \
        "direct", "0", "a block of at least this many bytes goes straight to the root; 0 for none", .most = GIB \
    }
#define GROUPS(limit)                                                 \
    {                                                                 \
        "groups", "0", "how many groups; 0 for ⌊√p⌋", .most = (limit) \
    }
#define TREES(collective)                                                                                           \
    {"knomial", "Up a k-nomial tree, sizes with the data",                                                          \
     .parameters = {{"radix", "4", "how many subtrees merge in a round", .least = 2, .most = MAX_RADIX},            \
                    FORWARD,                                                                                        \
                    DIRECT},                                                                                        \
     .direct = collective##_knomial},                                                                               \
        {"levels", "Up a tree that follows hosts and switches, sizes with the data",                                \
         .parameters = {{"radix", "0", "how many groups each stage merges, as in 4-8; 0 for a whole level",         \
                         .most = MAX_RADIX, .list = true},                                                          \
                        FORWARD,                                                                                    \
                        DIRECT},                                                                                    \
         .direct = collective##_levels},                                                                            \
    {                                                                                                               \
        "deadline", "Up the tree that ends soonest for short blocks, sizes with the data",                          \
            .parameters = {{"size", "64", "the bytes a rank that the tree is shaped for", .least = 1, .most = GIB}, \
                           {"gap", "100", "the spacing of a rank's receives, in percent of a receive's cost",       \
                            .least = 1, .most = 1000},                                                              \
                           DIRECT},                                                                                 \
            .direct = collective##_deadline                                                                         \
    }

static const algorithm gathervs[] = {
    {"linear", "Every rank sends to the root", .direct = gatherv_linear},
    {"adaptive", "Adjacent ranges merge, and the lighter one sends", .direct = gatherv_adaptive},
    TREES(gatherv),
    {0}};

static const algorithm aggregates[] = {
    {"flat", "Baseline: one step", .direct = aggregate_flat},
    {"in_node", "Baseline: within each host, then among hosts", .direct = aggregate_in_node},
    {"balanced", "Baseline: within equal groups of consecutive ranks, then among them",
     .parameters = {GROUPS(MAX_RADIX)}, .direct = aggregate_balanced},
    {"by_bytes", "Two steps, in groups of equal bytes led by their largest blob", .parameters = {GROUPS(1024)},
     .direct = aggregate_by_bytes},
    TREES(aggregate),
    {0}};

static const struct {
    const char *name;
    const algorithm *rows;
} catalog[COLLECTIVE_COUNT] = {
    [ALLREDUCE] = {"allreduce", allreduces},
    [GATHER] = {"gather", gathers},
    [GATHERV] = {"gatherv", gathervs},
    [AGGREGATE] = {"aggregate", aggregates},
};

const char *collective_name(collective which) { return catalog[which].name; }
const algorithm *catalog_of(collective which) { return catalog[which].rows; }
