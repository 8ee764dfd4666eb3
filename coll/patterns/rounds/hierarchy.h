/* Who holds which part of the data after each stage of a plan. */
#ifndef COLL_PATTERNS_ROUNDS_HIERARCHY_H
#define COLL_PATTERNS_ROUNDS_HIERARCHY_H

#include "patterns/rounds/plan.h"

typedef struct {
    int rank;
    int member; /* which of the merged groups it came from */
} owner;

/* One copy of a group's sum, cut evenly among owners[first .. first + count). */
typedef struct {
    int first, count;
} cover;

typedef struct {
    stage stage;
    grouping groups;
    int widest;       /* the most members in a group */
    int *first_cover; /* by group. A scatter leaves a group one cover; an exchange leaves all its members' covers. */
} tier;

typedef struct {
    lineup row;
    VECTOR(tier) tiers; /* tier 0 is the ranks alone */
    VECTOR(cover) covers;
    VECTOR(owner) owners;
} hierarchy;

/* Once hosts have merged, each has at most `most_owners`, unless that is 0. */
hierarchy hierarchy_new(const layout *where, const plan *stages, int rotation, bool rank_order, int most_owners);
void hierarchy_free(hierarchy *h);

#endif
