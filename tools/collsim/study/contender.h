/* One candidate at one point: which trial it gets, and what is known of it so far. */
#ifndef COLLSIM_STUDY_CONTENDER_H
#define COLLSIM_STUDY_CONTENDER_H

#include "study/candidates.h"
#include "study/testbed.h"

typedef struct {
    candidate candidate;
    const builtin *builtin; /* NULL unless it is the MPI library's */
    bool measured;
    measurement latest;
    bool tried_on_data, tried_in_smpi;
} contender;

typedef enum {
    TO_RANK,   /* find its time, unless that is above the cutoff */
    TO_CHECK,  /* it has the best time, so check its answer */
    TO_CONFIRM /* the player found it at or near the best, so have SMPI time it */
} trial_reason;

/* Makes `t`, the point's trial, the one that it needs next. False if its measurement is known without one. */
bool contender_plan(contender *c, const testbed *bed, trial_reason need, double cutoff_s, trial *t);

/* Whether the player timed it, and a full simulation is worth its cost. */
bool contender_may_be_confirmed(const contender *c, const study *s);

/* Whether its algorithm is a built-in or a schedule. */
bool player_may_time(const trial *t);

/* Takes the measurement over. */
void contender_take(contender *c, measurement *m);

static inline bool contender_has(const contender *c, trial_status status)
{
    return c->measured && c->latest.status == status;
}

static inline double contender_time(const contender *c) { return round_to_ns(measurement_time(&c->latest)); }

/* Whether it must run to its end, and without shortcuts. */
static inline bool contender_is_exact(const contender *c, const study *s)
{
    return s->exhaustive || c->candidate.named;
}

#endif
