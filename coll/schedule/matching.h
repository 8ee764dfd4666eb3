/* Numbers the steps of all ranks in one row, and pairs each send with its receive. */
#ifndef COLL_SCHEDULE_MATCHING_H
#define COLL_SCHEDULE_MATCHING_H

#include "schedule/schedule.h"

typedef struct {
    int count;
    int *first;   /* each rank's first number */
    int *rank;    /* by number */
    int *partner; /* by number; -1 for a local step */
} matching;

/* False if a send or a receive has no partner of its length. Free the matching either way. */
bool matching_find(const schedule *s, matching *m, reason *why);
void matching_free(matching *m);

static inline const step *matching_step(const schedule *s, const matching *m, int number)
{
    return &s->ranks[m->rank[number]].steps.at[number - m->first[m->rank[number]]];
}

#endif
