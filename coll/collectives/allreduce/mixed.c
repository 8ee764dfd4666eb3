/* Mixed radix: merges groups of ranks level by level along the machine, as a plan (plan.h) says. The first stages
 * scatter the data, to all ranks, a few lanes or one leader; the rest exchange it; allgathers undo the scatters.
 * Segments are pipelined across the levels.
 *
 * On 64 hosts of 4 ranks, s4-s8-x8 gives each rank a quarter of its host's sum, then a 32nd of its switch's, which it
 * exchanges with 7 other switches.
 *
 * Needs: for an operator that does not commute, one port and no b stage. Groups are then runs of consecutive ranks.
 * Cost:  a stage of radix k on m bytes a rank takes α + (k-1)mβ to exchange, or 2α + 2m(k-1)/k β to scatter and gather.
 * Paper: Wilkins et al., CLUSTER 2023; Träff, arXiv 1910.13373. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/plan.h"

#include <string.h>

enum { PLAN, SEGMENTS, PORTS };

bool allreduce_mixed_serves(const choice *chosen, call_shape call, reason *why)
{
    bool reorders = strchr(chosen->arguments[PLAN].text, BOTH_WAYS) || choice_number(chosen, PORTS) > 1;
    return call.commutative || !reorders || because(why, "b stages and several ports need an operator that commutes");
}

void allreduce_mixed(schedule *s, const choice *chosen)
{
    plan stages;
    reason why;
    if (plan_parse(chosen->arguments[PLAN].text, &stages, &why))
        plan_run(s, &stages, choice_number(chosen, SEGMENTS), choice_number(chosen, PORTS));
}
