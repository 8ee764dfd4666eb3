/* The algorithms that a collective shares with its reverse. */
#include "patterns/openmpi/rows.h"
#include "patterns/rounds/mixed.h"
#include "patterns/trees/along.h"

const algorithm block_tree_algorithms[] = {
    {"linear", "Straight between the root and every rank", .schedule = stream_blocks, .tree = &star_trees},
    {"binomial", "Along a binomial tree", .schedule = stream_blocks, .tree = &knomial_trees},
    {"knomial", "Along a k-nomial tree", .parameters = {RADIX_PARAMETER}, .schedule = stream_blocks,
     .tree = &knomial_trees},
    {"levels", "Along a tree that follows the machine's levels",
     .parameters = {RADIXES_PARAMETER,
                    {"segment", "0", "the most bytes in a message of each stage, as in 0-64KiB; 0 for no limit",
                     .most = LARGEST_SEGMENT, .list = true}},
     .schedule = stream_blocks, .tree = &level_trees},
    {"deadline", "Along the tree that ends soonest, given latencies and the cost of a message",
     .parameters = {GAP_PARAMETER}, .schedule = stream_blocks, .tree = &deadline_trees},
    {"ripple", "Along a tree that grows outwards from the root, nearest ranks first",
     .parameters = {GAP_PARAMETER,
                    {"weight", "100", "how much a subtree's bytes count, in percent of their time on the wire",
                     .most = 10000},
                    {"pack", "1", "1 to move whole subtrees onto hosts, or 0", .most = 1}},
     .schedule = stream_blocks, .tree = &ripple_trees},
    {"spokes", "Streams over all of the root's links on a torus", NEEDS_TORUS,
     .parameters = {{"segment", "64KiB", "the most bytes in a message; 0 for no limit", .most = LARGEST_SEGMENT}},
     .schedule = stream_blocks, .tree = &spoke_trees},
    {0}};

const algorithm rooted_sweep_algorithms[] = {
    {"linear", "Straight between the root and every rank", .schedule = sweep_trees, .tree = &star_trees},
    {"binomial", "Along a binomial tree", .schedule = sweep_trees, .tree = &knomial_trees},
    {"knomial", "Along a k-nomial tree", .parameters = {RADIX_PARAMETER, SEGMENTS_PARAMETER("1")},
     .schedule = sweep_trees, .tree = &knomial_trees},
    {"levels", "Along a tree that follows the machine's levels", NEEDS_COMMUTATIVE,
     .parameters = {RADIXES_PARAMETER, SEGMENTS_PARAMETER("1")}, .schedule = sweep_trees, .tree = &level_trees},
    {"deadline", "Along the tree that ends soonest, given latencies and the cost of a message", NEEDS_COMMUTATIVE,
     .parameters = {GAP_PARAMETER}, .schedule = sweep_trees, .tree = &deadline_trees},
    {"ripple", "Along a tree that grows outwards from the root, nearest ranks first", NEEDS_COMMUTATIVE,
     .parameters = {GAP_PARAMETER}, .schedule = sweep_trees, .tree = &ripple_trees},
    {"pipeline", "Pipelined along a chain or k-ary tree of hosts", NEEDS_COMMUTATIVE,
     .parameters = {FAN_PARAMETER("1"), INNER_PARAMETER("1"), SEGMENTS_PARAMETER("16")}, .schedule = sweep_trees,
     .tree = &kary_trees},
    {"double_tree", "Pipelined along two binary trees of hosts, half of the data on each", NEEDS_COMMUTATIVE,
     .parameters = {INNER_PARAMETER("1"), SEGMENTS_PARAMETER("8")}, .schedule = sweep_trees, .tree = &double_trees},
    {"fitted_tree", "Pipelined along a tree of hosts that is fitted to unequal links", NEEDS_COMMUTATIVE,
     .parameters = {INNER_PARAMETER("2"), SEGMENTS_PARAMETER("8")}, .schedule = sweep_trees, .tree = &fitted_trees},
    {"torus_trees", "Pipelined along trees that use all links of a torus at once", NEEDS_COMMUTATIVE | NEEDS_TORUS,
     .parameters = {INNER_PARAMETER("1"), SEGMENTS_PARAMETER("8")}, .schedule = sweep_trees, .tree = &torus_trees},
    {"mixed", "Cut into parts that all ranks share, level by level along the machine",
     .parameters = {PLAN_PARAMETER("s", "s scatter, b both-ways ring, r leader; as in s4l2-b8"),
                    SEGMENTS_PARAMETER("1"), PORTS_PARAMETER},
     .serves = mixed_serves, .schedule = run_mixed},
    OPENMPI_ROOTED_ROW,
    {0}};
