/* A rough time for a mixed-radix plan, from a few figures for each level of the machine. It takes a microsecond where
 * the cost model takes milliseconds, so it picks the plans that are worth the cost model's time. */
#ifndef COLLSIM_SEARCH_SKETCH_H
#define COLLSIM_SEARCH_SKETCH_H

#include "model/fabric.h"
#include "patterns/rounds/plan.h"

/* All the parameters of `mixed`. */
typedef struct {
    plan stages;
    int segments, ports, in_flight;
    int awaited; /* bytes, or 0 */
    int ahead;   /* segments, or 0 */
    bool packs;
    int owners; /* of a host, or 0 */
} recipe;

typedef struct {
    double time; /* INFINITY if the stages do not merge all ranks */
    double messages;
    int in_flight; /* the fewest that keep its pipeline full */
} rough_cost;

typedef struct sketch sketch;

sketch *sketch_new(fabric *net, call_shape call);
void sketch_free(sketch *rough);

/* Spells out the stages that the plan has on a machine whose groups are all as wide as its widest. */
void sketch_complete(const sketch *rough, plan *stages);

/* Of a recipe with all its stages spelled out, if up to `most_in_flight` messages may be under way. */
rough_cost sketch_cost(sketch *rough, const recipe *r, int most_in_flight);

#endif
