/* A mixed-radix plan: stages joined by '-', such as s4-b8-x2. Each merges up to `radix` groups (topology/grouping.h).
 *
 *   sK    scatter: each group sends every part of the data straight to its new owner. An allgather undoes it later.
 *   bK    the same, passed from neighbour to neighbour both ways round a ring.
 *   sKlN  scatter to N lanes: N new owners for each old one, not K. Likewise bKlN.
 *   rK    reduce to one leader: sKl1.
 *   xK    exchange: all K groups reduce all of what they hold. Only exchanges may follow it.
 *   fK    an exchange fused with the s stage before it, whose messages go to the owners in all K groups at once.
 *
 * Without K, a stage merges a whole level, however large. The last stage repeats until one group is left. */
#ifndef COLL_PATTERNS_ROUNDS_PLAN_H
#define COLL_PATTERNS_ROUNDS_PLAN_H

#include "schedule/choice.h"
#include "topology/grouping.h"

enum { MAX_STAGES = 20, MAX_RADIX = 1 << 20, ALL_LANES = MAX_RADIX };

typedef enum { SCATTER = 's', BOTH_WAYS = 'b', EXCHANGE = 'x' } stage_kind;

typedef struct {
    stage_kind kind;
    int radix, lanes;
    bool fused; /* of an exchange */
} stage;

typedef struct {
    int count;
    stage at[MAX_STAGES];
} plan;

bool plan_parse(const char *text, plan *stages, reason *why);
bool plan_check(const char *text, reason *why);

/* False if the text does not fit. */
bool plan_format(const plan *stages, char text[MAX_VALUE_LENGTH]);

#endif
