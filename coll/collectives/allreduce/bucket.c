/* Bucket: a ring in each dimension of a torus in turn. One slice of the data starts in each dimension, and rings run
 * both ways, so all 2D links of a host work at once.
 *
 * Needs: a commutative operator, and a torus.
 * Cost:  Σ extents α + about nβ/D.
 * Paper: Jain and Sabharwal, ICS 2010. */
#include "collectives/allreduce/algorithms.h"
#include "patterns/plan.h"

void allreduce_bucket(schedule *s, const choice *chosen)
{
    plan stages = {0};
    if (s->layout->host_count < s->layout->ranks)
        stages.at[stages.count++] = (stage){SCATTER, WHOLE_LEVEL, ALL_LANES, false};
    stages.at[stages.count++] = (stage){BOTH_WAYS, WHOLE_LEVEL, ALL_LANES, false};
    plan_run(s, &stages, choice_number(chosen, 0), layout_torus(s->layout)->dimensions);
}
