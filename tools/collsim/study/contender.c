#include "study/contender.h"

/* Of all ranks together. Up to here, real data cost no more to move than none, and few ranks are quick to simulate. */
static const double CHEAP_VOLUME = 8 << 20;
enum { FEW_RANKS = 512 };

/* In a schedule that the user did not name and the search did not favour. */
enum { MOST_UNASKED_MESSAGES = 600000, UNASKED_MESSAGES_A_RANK = 40 };

/* The default model's best is confirmed where that costs next to nothing. The stock model is there to give SMPI's own
 * times, faults included, so it may take a share of the timeout. */
static const double CHEAP_EFFORT_S = 0.1, STOCK_SHARE_OF_TIMEOUT = 0.25;

void contender_take(contender *c, measurement *m)
{
    bool had_time = contender_has(c, STATUS_OK);
    /* A second run that runs out of time says nothing against a time that is already known. */
    if (had_time && m->status == STATUS_TIMEOUT)
        return;
    if (had_time && m->status == STATUS_OK && m->checked == NOT_CHECKED)
        m->checked = c->latest.checked;
    measurement_clear(&c->latest);
    c->latest = *m;
    c->measured = true;
    *m = measurement_begin();
}

bool contender_may_be_confirmed(const contender *c, const study *s)
{
    bool is_stock = s->costs->model == MODEL_STOCK;
    double most_s = !is_stock ? CHEAP_EFFORT_S : s->timeout > 0 ? STOCK_SHARE_OF_TIMEOUT * s->timeout : INFINITY;
    return contender_has(c, STATUS_OK) && c->latest.timed_by == TIMED_BY_PLAYER && !c->tried_in_smpi &&
           c->latest.smpi_effort_s <= most_s;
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
    if (t->exact || (trial_volume(t) <= CHEAP_VOLUME && t->ranks <= FEW_RANKS))
        return CHECK_EVERY_CALL;
    return need == TO_CHECK ? CHECK_TIMED_CALLS : TIME_CALLS;
}

bool player_may_time(const trial *t) { return kind_of_name(t->algorithm) == MPI_LIBRARY || is_provable(t); }

static timer_kind timer_for(const contender *c, const study *s, trial_reason need, const trial *t)
{
    bool is_played_anyway = t->ranks > MOST_RANKS_FOR_SMPI || (s->plays_named && !c->builtin);
    bool wants_smpi = need != TO_RANK || (t->exact && !is_played_anyway);
    return !wants_smpi && (c->builtin || is_provable(t)) ? TIMED_BY_PLAYER : TIMED_BY_SMPI;
}

bool contender_plan(contender *c, const testbed *bed, trial_reason need, double cutoff_s, trial *t)
{
    const study *s = bed->study;
    t->exact = contender_is_exact(c, s);
    if (cutoff_s > 0 && c->candidate.bound_s > cutoff_s)
        return settle_at_once(c, measurement_of_pruning(c->candidate.bound_s, "its messages cannot beat bound_s"));
    g_strlcpy(t->algorithm, c->candidate.name, sizeof t->algorithm);
    t->cutoff_s = cutoff_s;
    t->purpose = purpose_of(bed, need, t);
    t->timed_by = timer_for(c, s, need, t);
    c->tried_on_data = trial_checks(t);
    c->tried_in_smpi = t->timed_by == TIMED_BY_SMPI;
    if (cutoff_s > 0 && c->candidate.wave == COSTLY_WAVE)
        t->message_limit = MIN(t->message_limit, MOST_UNASKED_MESSAGES + UNASKED_MESSAGES_A_RANK * (int64_t)t->ranks);
    return true;
}
