/* Tunes the job itself: simulation narrows, the machine decides, and a last race confirms. */
#include "support/english.h"
#include "tune/entrants.h"
#include "tune/first_search.h"
#include "tune/heats.h"
#include "tune/simulate.h"
#include "tune/skew.h"
#include "tune/stages.h"

#include <math.h>

enum { FIRST_KINDS = 8, MOST_CHALLENGES = 3 };

/* Shares of the budget: for one race, and by when a stage must end. */
static const double FIRST_RACE = 0.15, CHALLENGE = 0.08, FINAL_RACE = 0.1;
static const double SEARCH_END = 0.35, CHALLENGES_END = 0.6;

/* The machine contradicts the model if the model's favourite loses by so much, or its time is so far off. */
static const double FAVOURITE_BEHIND = 1.1, TIME_OFF = 1.25;

static double share_of_budget(const tuning *t, double share) { return share * t->site.request->budget_s; }

static bool contradicts_model(const contest *c)
{
    const entry *favourite = NULL, *leader = contest_find(c, contest_leader(c));
    for (const entry *e = c->entries.at; e < c->entries.at + c->entries.count; e++)
        if (e->was_timed && !e->failed && !isnan(e->simulated_s) &&
            (!favourite || e->simulated_s < favourite->simulated_s))
            favourite = e;
    if (!favourite || !leader)
        return false;
    standing handicapped = {leader->timed.time_s * FAVOURITE_BEHIND, leader->timed.error};
    return is_clearly_faster(handicapped, favourite->timed, 1) ||
           fabs(log(favourite->timed.time_s / favourite->simulated_s)) > log(TIME_OFF) + favourite->timed.error;
}

static bool refit_if_contradicted(tuning *t, double search_s, GError **error)
{
    int contradictions = 0;
    for (guint i = 0; i < t->of_job->len; i++)
        contradictions += contradicts_model(contest_at(t->of_job, i));
    if (contradictions == 0 || ledger_left(t->ledger, CHALLENGES_END) < 2 * search_s)
        return true;
    ledger_announce(t->ledger, "the machine contradicts the model at %d of %u sizes; fitting it again", contradictions,
                    t->of_job->len);
    return site_refit(&t->site, t->of_job, error) && ledger_end_step(t->ledger, error) &&
           search_job_sizes(t, CHALLENGES_END - CHALLENGE, error);
}

static bool race_kinds(tuning *t, GError **error)
{
    ledger_announce(t->ledger, "racing the best of each kind");
    for (guint i = 0; i < t->of_job->len; i++)
        enter_kinds(contest_at(t->of_job, i), FIRST_KINDS);
    return heats_run(&t->site, t->of_job, share_of_budget(t, FIRST_RACE), IF_THERE_IS_TIME, error);
}

static bool race_challengers(tuning *t, GError **error)
{
    for (int round = 0; round < MOST_CHALLENGES; round++) {
        double seconds = share_of_budget(t, CHALLENGE);
        int challenged = 0;
        if (ledger_left(t->ledger, CHALLENGES_END) < seconds)
            return true;
        for (guint i = 0; i < t->of_job->len; i++) {
            contest *c = contest_at(t->of_job, i);
            if (c->heats_run == 1 || c->has_new_leader)
                enter_challengers(c, t->of_job);
            challenged += c->field.count > 0;
        }
        if (challenged == 0)
            return true;
        ledger_announce(t->ledger, "racing challengers at %d size%s", challenged, plural_s(challenged));
        if (!heats_run(&t->site, t->of_job, seconds, IF_THERE_IS_TIME, error))
            return false;
    }
    return true;
}

static void make_bands(tuning *t)
{
    for (const wanted_calls *calls = t->goal.calls.at; calls < t->goal.calls.at + t->goal.calls.count; calls++) {
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        for (guint i = 0; i < t->of_job->len; i++)
            if (contest_at(t->of_job, i)->collective == calls->collective)
                g_ptr_array_add(own, contest_at(t->of_job, i));
        bands_add(&t->job_bands, own);
    }
    for (int i = 0; i < t->job_bands.count; i++)
        band_take_leader(&t->site, &t->job_bands.at[i]);
}

/* The table shows what the model predicts of each winner. */
static bool predict_winners(tuning *t, GError **error)
{
    for (const band *b = t->job_bands.at; b < t->job_bands.at + t->job_bands.count; b++)
        for (int i = 0; i < b->tests.count; i++)
            contest_enter(b->tests.at[i].contest, b->tests.at[i].pick);
    bool done = simulate_fields(&t->site, t->of_job, error);
    for (guint i = 0; i < t->of_job->len; i++)
        contest_at(t->of_job, i)->field.count = 0;
    return done;
}

bool tune_job(tuning *t, GError **error)
{
    add_contests(t, allocation_of_job(&t->site.slots), t->of_job);
    double start_s = ledger_spent(t->ledger);
    if (!search_job_sizes(t, SEARCH_END, error))
        return false;
    double search_s = ledger_spent(t->ledger) - start_s;
    if (t->site.race && !(race_kinds(t, error) && refit_if_contradicted(t, search_s, error)))
        return false;
    if (!skew_follow_profile(t, share_of_budget(t, CHALLENGE), error) ||
        (t->site.race && !race_challengers(t, error)) || !skew_break_ties(t, CHALLENGES_END, error))
        return false;
    make_bands(t);
    ledger_announce(t->ledger, "timing each winner against the library");
    return predict_winners(t, error) &&
           test_bands(t, &t->job_bands, share_of_budget(t, FINAL_RACE), IN_ANY_CASE, error);
}
