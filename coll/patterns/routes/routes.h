/* Alltoall in stages: a block reaches its receiver by way of other ranks, in messages that carry many blocks. That
 * trades bytes for messages, so it suits short blocks. */
#ifndef COLL_PATTERNS_ROUTES_ROUTES_H
#define COLL_PATTERNS_ROUTES_ROUTES_H

#include "schedule/choice.h"

/* A rank numbers the blocks that it ever holds: its own by their receivers, then the others as they arrive. */
typedef struct {
    int stage, peer;
    int turn; /* how far apart its ends are; messages of a stage and direction come in this order */
    bool sends;
    int first, count; /* a receive's numbers; a send's part of `sent` */
} route_message;

/* One rank's part. It depends on no count. */
typedef struct {
    VECTOR(route_message) messages; /* by stage */
    VECTOR(int) sent;               /* numbers */
    int *delivered;                 /* by sender: the number of its block for this rank */
    int stages, blocks;
} itinerary;

typedef enum {
    BY_DISTANCE, /* bruck.c */
    BY_GROUPS    /* groups.c */
} routing;

#define DIGITS_PARAMETER {"radix", "2", "the radix of each stage, as in 4-8", .least = 2, .most = 1 << 20, .list = true}

/* Both read `radix`, a list with one item for each stage. Valid as long as the cache's patterns are. */
const itinerary *itineraries_for(pattern_cache *patterns, const layout *where, const choice *chosen, routing how,
                                 span ranks);

#endif
