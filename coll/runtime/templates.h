/* Schedules that serve many counts.
 *
 * An algorithm that never cuts a block has the same steps for any count. So where a program's counts keep changing, a
 * short call takes the schedule for blocks of one unit, and scales it. That is right for any algorithm, if all ranks do
 * it; they decide from the calls so far and from the first rank's steps, which all can work out.
 *
 * Growing a tree for a new size takes as long as many short calls. So a template borrows the tree of an earlier size
 * near it, until a size comes twice in a row or its calls have been enough to pay for their own. */
#ifndef COLL_RUNTIME_TEMPLATES_H
#define COLL_RUNTIME_TEMPLATES_H

#include "runtime/context.h"

/* Gives the call's units in one of the schedule's. If a template serves the call, `shape` has become the template's. */
int64_t template_for(coll_context *context, const choice *chosen, call_shape *shape);

#endif
