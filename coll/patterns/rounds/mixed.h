/* Mixed radix: merges groups of ranks level by level along the machine, as a plan (plan.h) says. The first stages
 * scatter the data, to all ranks, a few lanes or one leader; the rest exchange it; gathers undo the scatters.
 * Segments are pipelined across the levels.
 *
 * On 64 hosts of 4 ranks, s4-s8-x8 gives each rank a quarter of its host's sum, then a 32nd of its switch's, which it
 * exchanges with 7 other switches.
 *
 * A reduce-scatter is the scatters alone, and an allgather the gathers. A broadcast scatters only from the groups that
 * hold the root, and a reduce gathers only into them.
 *
 * Needs: for an operator that does not commute, one port and no b stage. Groups are then runs of consecutive ranks.
 * Cost:  a stage of radix k on m bytes a rank takes α + (k-1)mβ to exchange, or α + m(k-1)/k β to scatter or gather.
 * Paper: Wilkins et al., CLUSTER 2023; Träff, arXiv 1910.13373. */
#ifndef COLL_PATTERNS_ROUNDS_MIXED_H
#define COLL_PATTERNS_ROUNDS_MIXED_H

#include "patterns/rounds/plan.h"
#include "patterns/rounds/script.h"

#define PLAN_PARAMETER(fallback, help) {"plan", fallback, "stages joined by '-': " help, .check = plan_check}
#define PORTS_PARAMETER \
    {"ports", "1", "how many slices start in different dimensions of a torus", .least = 1, .most = MAX_TORUS_DIMENSIONS}
#define OWNERS_PARAMETER                                                                               \
    {"owners", "0", "the most ranks of a host that own a part once hosts have merged; 0 for no limit", \
     .most = MAX_RADIX, .rarely_set = true}

bool mixed_serves(const choice *chosen, call_shape call, reason *why);
void run_mixed(schedule *s, const choice *chosen);

/* Bucket: a ring in each dimension of a torus in turn. One slice of the data starts in each dimension, and rings run
 * both ways, so all 2D links of a host work at once.
 *
 * Needs: a commutative operator, and a torus.
 * Cost:  Σ extents / 2 α + about nβ/2D for each phase.
 * Paper: Jain and Sabharwal, ICS 2010. */
void run_bucket(schedule *s, const choice *chosen);

#endif
