/* An outline: the scripts (script.h) of all kept ranks, written from a description of the whole collective. Every send
 * thus has its receive by construction. */
#ifndef COLL_PATTERNS_ROUNDS_OUTLINE_H
#define COLL_PATTERNS_ROUNDS_OUTLINE_H

#include "patterns/rounds/script.h"

typedef struct {
    const layout *layout;
    bool commutative;
    slicing slices;
    script *scripts; /* by kept rank */

    /* These go into the contributions that follow. */
    int round, slice;
    bool replicated;
    condition only;

    /* While it is written. */
    const schedule *s;
    int64_t contributions, messages;
    int64_t only_length; /* if above 0, it serves no other length of the data, and leaves out what is empty there */
} outline;

/* Whether that part is empty at the only length that it serves. */
bool outline_leaves_out(const outline *o, span data);

void outline_add(outline *o, int from, int to, span data, int order);

static inline void contribute(outline *o, int from, int to, span data, int order)
{
    if (schedule_keeps(o->s, from) || schedule_keeps(o->s, to))
        outline_add(o, from, to, data, order);
}

static inline void hand_over(outline *o, int from, int to, span data) { contribute(o, from, to, data, 0); }

/* `to` adds the value of `from` to its own, the lower rank's on the left. */
static inline void accumulate(outline *o, int from, int to, span data)
{
    contribute(o, from, to, data, from);
    contribute(o, to, to, data, to);
}

static inline void next_round(outline *o)
{
    o->round++;
    o->replicated = false;
}

/* Once it is, the description may stop. */
static inline bool outline_too_long(const outline *o)
{
    return o->s->message_limit && o->messages > o->s->message_limit;
}

/* The only kept rank, which lets a description skip the others; or ALL_RANKS. */
static inline int outline_only_rank(const outline *o) { return o->s->rank_count == 1 ? o->s->first_rank : ALL_RANKS; }

/* Copies the order of the current slice. */
void outline_set_order(outline *o, const int *ranks);

/* It must depend on nothing but the layout, the choice and whether the operator commutes. */
typedef void description(outline *o, const choice *chosen);

/* Gives the steps of the described rounds, on so many pipelined segments of the data. */
void run_rounds(schedule *s, const choice *chosen, description *describe, int64_t segments);

#endif
