/* Picks among a rule's candidates for one communicator, with the cost model. The ranks share the work: each rates a
 * few, and one small allreduce finds the best. So all reach the same choice, whatever their arithmetic. */
#ifndef COLL_RULES_RATING_H
#define COLL_RULES_RATING_H

#include "estimate/prices.h"
#include "rules/adapt.h"

enum { MOST_RULE_CANDIDATES = 256 };

/* An algorithm that did well on some allocation. */
typedef struct {
    const char *name;
    level_list found_on; /* empty if it has no stages to adapt */
} rule_candidate;

rule_candidate rule_candidate_new(const collective *which, const char *name, const layout *found_on);

typedef struct {
    const collective *collective;
    const rule_candidate *candidates; /* their names are valid. The first serves where none can be rated. */
    int count;
    int64_t bytes; /* of the call */
    const layout *where;
    const price_list *prices;
    bool refines;         /* the winner's variations may take its place */
    const choice *leader; /* set only by rating_choose, while it rates those of this one */
} rating_request;

/* Calls are rated at the nearest power of two, so a program's sizes need few ratings. */
int64_t rating_size(int64_t bytes);

/* One rank's best. */
double rating_bid(const rating_request *request, int rank);

/* Gives the least of all ranks' rating_bid. It is not called if there is nothing to choose, or no size to rate on. */
typedef double least_bid_finder(const rating_request *request, void *user);
choice rating_choose(const rating_request *request, least_bid_finder *least_bid, void *user);

/* What the ranks would choose, found by one process. */
choice rating_choose_alone(const rating_request *request);

/* One algorithm's time at the request's very size; INFINITY if it cannot be rated. */
double rating_estimate(const rating_request *request, const char *name);

#endif
