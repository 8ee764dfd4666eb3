/* The one phase that every allreduce is made of.
 *
 * Each rank holds a value for each element, at first its input. In a round, ranks contribute the values that they
 * held before it. A rank that is given contributions to an element then holds their reduction, in rising `order`;
 * its own value counts only if it contributes that too. So one contribution alone is a copy. */
#ifndef COLL_ALLREDUCE_ROUND_H
#define COLL_ALLREDUCE_ROUND_H

#include "schedule/schedule.h"

typedef struct {
    int from, to, order;
    span data;
    place held;     /* by the sender */
    place arrived;  /* at the receiver */
    int first_step; /* the receiver's, in this round */
} contribution;

typedef struct {
    schedule *s;
    bool replicated; /* several ranks reduce the same elements, so `order` binds even if the operator commutes */
    VECTOR(contribution) given;
    VECTOR(contribution *) sorted;
    VECTOR(contribution *) covering;
} reduction_round;

/* Messages are sent in the order of these calls. */
static inline void contribute(reduction_round *r, int from, int to, span data, int order)
{
    if (data.end > data.start && (schedule_keeps(r->s, from) || schedule_keeps(r->s, to)))
        APPEND(r->given) = (contribution){.from = from, .to = to, .order = order, .data = data};
}

static inline void hand_over(reduction_round *r, int from, int to, span data) { contribute(r, from, to, data, 0); }

/* `to` adds the value of `from` to its own, the lower rank's on the left. */
static inline void accumulate(reduction_round *r, int from, int to, span data)
{
    contribute(r, from, to, data, from);
    contribute(r, to, to, data, to);
}

static inline bool round_too_long(const reduction_round *r)
{
    return r->s->message_limit && r->given.count > 2 * r->s->message_limit + 4 * r->s->layout->ranks;
}

/* Turns the contributions into steps, and starts the next round. */
void round_close(reduction_round *r);
void round_free(reduction_round *r);

/* Gives the contributions of round `index` for one segment. */
typedef void round_function(reduction_round *r, const void *pattern, int index, span data, int segment);

/* Cuts the data into segments and runs `rounds` rounds on each, every segment one round behind the one before. */
void pipeline(schedule *s, int64_t segments, int rounds, round_function *give, const void *pattern);

#endif
