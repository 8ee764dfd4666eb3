/* Picks among a rule's candidates for one communicator, with the cost model. The ranks share the work: each rates a
 * few, and one small allreduce finds the best. So all reach the same choice, whatever their arithmetic. */
#ifndef COLL_RULES_RATING_H
#define COLL_RULES_RATING_H

#include "estimate/prices.h"
#include "rules/adapt.h"

/* An algorithm that did well on some allocation. */
typedef struct {
    const char *name;
    level_list found_on;
} rule_candidate;

typedef struct {
    const collective *collective;
    const rule_candidate *candidates; /* their names are valid. The first serves where none can be rated. */
    int count;
    int64_t bytes; /* of the call that they are rated on */
    const layout *where;
    const price_list *prices;
} rating_request;

/* One rank's best. The least of all ranks' is the winner. */
int64_t rating_bid(const rating_request *request, int rank);

choice rating_winner(const rating_request *request, int64_t least_bid);

#endif
