#include "study/contender.h"

/* Of all ranks together. Up to here, real data cost no more to move than none. */
static const double CHEAP_VOLUME = 8 << 20;

/* In a schedule that the user did not name and the search did not favour. */
enum { MOST_UNASKED_MESSAGES = 600000, UNASKED_MESSAGES_A_RANK = 40 };

void contender_take(contender *c, measurement *m)
{
    /* A check that runs out of time says nothing against a time that is already known. */
    if (c->tried_on_data && contender_has(c, STATUS_OK) && m->status == STATUS_TIMEOUT)
        return;
    measurement_clear(&c->latest);
    c->latest = *m;
    c->measured = true;
    *m = measurement_begin();
}

static bool settle_at_once(contender *c, measurement m)
{
    contender_take(c, &m);
    return false;
}

static bool is_provable(const trial *t)
{
    choice chosen;
    reason why;
    return choice_parse(trial_collective(t), t->algorithm, &chosen, &why) && chosen.algorithm->schedule;
}

static trial_purpose purpose_of(const testbed *bed, trial_reason need, const trial *t)
{
    if (is_provable(t) || !bed->backend->fits(bed->backend, t))
        return TIME_CALLS;
    if (t->exact || trial_volume(t) <= CHEAP_VOLUME)
        return CHECK_EVERY_CALL;
    return need == TO_CHECK ? CHECK_TIMED_CALLS : TIME_CALLS;
}

bool contender_plan(contender *c, const testbed *bed, trial_reason need, double cutoff_s, trial *t)
{
    const study *s = bed->study;
    t->exact = contender_is_exact(c, s);
    if (cutoff_s > 0 && c->candidate.bound_s > cutoff_s)
        return settle_at_once(c, measurement_of_pruning(c->candidate.bound_s, "its messages cannot beat bound_s"));
    if (c->builtin && !t->exact && s->timeout > 0 && builtin_effort(c->builtin, t->ranks) > s->timeout)
        return settle_at_once(c, measurement_of_failure(STATUS_TIMEOUT,
                                                        "its p² flows would take over %g s to simulate; name it to try",
                                                        s->timeout));
    g_strlcpy(t->algorithm, c->candidate.name, sizeof t->algorithm);
    t->cutoff_s = cutoff_s;
    t->purpose = purpose_of(bed, need, t);
    c->tried_on_data = trial_checks(t);
    if (cutoff_s > 0 && c->candidate.wave == COSTLY_WAVE)
        t->message_limit = MIN(t->message_limit, MOST_UNASKED_MESSAGES + UNASKED_MESSAGES_A_RANK * (int64_t)t->ranks);
    return true;
}
