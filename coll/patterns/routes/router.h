/* Who holds each block after each stage. Ranks go by their positions in the machine's order. */
#ifndef COLL_PATTERNS_ROUTES_ROUTER_H
#define COLL_PATTERNS_ROUTES_ROUTER_H

#include "schedule/choice.h"
#include "topology/grouping.h"

enum { MAX_ROUTE_STAGES = 32 };

typedef struct {
    int from, to;
} block_ends;

typedef VECTOR(block_ends) block_list;

typedef struct router router;

/* After 0 stages a block is with its sender, and after all with its receiver. */
struct router {
    lineup row;
    int stages;
    int (*holder)(const router *r, int stages_done, block_ends block);
    void (*list_held)(const router *r, int stages_done, int position, block_list *held); /* appends them */
    int64_t reach[MAX_ROUTE_STAGES + 1]; /* Bruck's: the product of the radixes so far */
    span *group[MAX_ROUTE_STAGES + 1];   /* by groups: that of each position */
};

/* Both fill in a router that has its row. */
void route_by_distance(router *r, const argument *radixes);
void route_by_groups(router *r, const argument *radixes);

#endif
