/* Finds the algorithms and parameters worth simulating at one point, with the cost model.
 *
 * Each family gives seeds, and each that shows promise climbs from its best to better neighbours. The search then keeps
 * taking the step that promises most: it rates a candidate that was offered, or looks round one that it has rated. So
 * far, long pipelines are only projected. Last, the best of those are rated in full, and the winner meets all its
 * neighbours. It stops by a count of work, never by the clock, so its answer is the same on every run. */
#ifndef COLLSIM_SEARCH_STRATEGY_H
#define COLLSIM_SEARCH_STRATEGY_H

#include "search/search.h"

/* The proposals, best first. `rows` ends with one that has no name, or is NULL. */
GPtrArray *search_run(fabric *net, call_shape call, const trial *skewed, const search_family *rows,
                      neighbour_function *usual_neighbours, uint64_t families);

/* A short search, among the families of `starts`, which did well at nearby sizes. They end with NULL. */
GPtrArray *search_from(fabric *net, call_shape call, const search_family *rows, neighbour_function *usual_neighbours,
                       const char *const *starts);

#endif
