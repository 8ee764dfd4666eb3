/* The rounds of a plan. */
#ifndef COLL_PATTERNS_ROUNDS_STAGES_H
#define COLL_PATTERNS_ROUNDS_STAGES_H

#include "patterns/rounds/outline.h"
#include "patterns/rounds/plan.h"

/* Runs the plan on `ports` slices of the data at once, each starting on another dimension of a torus.
 * `most_owners` is as in hierarchy.h. */
void describe_stages(outline *o, const collective *c, const plan *stages, int ports, int most_owners);

#endif
