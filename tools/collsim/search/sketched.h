/* Lists of mixed-radix recipes, ranked by the sketch. */
#ifndef COLLSIM_SEARCH_SKETCHED_H
#define COLLSIM_SEARCH_SKETCHED_H

#include "search/search.h"
#include "search/sketch.h"

/* The sketch is trusted to within this factor between any two recipes. */
static const double SURELY_WORSE = 1.8;

typedef struct {
    recipe r;
    double score;
    uint64_t key;
} sketched;

typedef VECTOR(sketched) sketched_list;

/* Completes its stages and its limits on messages, and appends it if it is allowed. */
void add_sketched(const search *s, sketched_list *list, recipe r);

/* Best first, and each once. */
void sort_sketched(sketched_list *list);

/* Those one change away, sorted. The caller frees `at`. */
sketched_list sketch_nearby(const search *s, const recipe *around);

#endif
