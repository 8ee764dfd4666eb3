/* The plans that lie one change away from a plan, for searches to try. */
#ifndef COLL_PATTERNS_ROUNDS_NEARBY_PLANS_H
#define COLL_PATTERNS_ROUNDS_NEARBY_PLANS_H

#include "patterns/rounds/plan.h"

typedef VECTOR(plan) plan_list;

/* Each stage of `around` has a radix. With `fine`, lanes also change by one. Not all suit the call. Free the list. */
plan_list nearby_plans(const plan *around, const layout *where, bool fine);

/* Whether the call has a use for each of the stages. */
bool plan_suits(const plan *stages, call_shape call);

#endif
