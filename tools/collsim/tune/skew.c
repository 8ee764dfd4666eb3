#include "tune/skew.h"

#include "support/units.h"
#include "tune/entrants.h"
#include "tune/heats.h"
#include "tune/simulate.h"

#include <math.h>

enum { RACED_KINDS = 6, MOST_TIED = 3, PROBING_DRAWS = 4 };

/* In calls' times. A rank that comes earlier has long done all that it can, and would only make races wait. */
static const double LONGEST_HEAD_START = 20;
static const double PROBING_SPREAD = 2; /* also in calls' times */

/* Times tie if they are this close, or as close as their noise up to the second. A probe must tell them apart by the
 * first. */
static const double NEAR_TIE = 0.01, NOISY_TIE = 0.03;

static standing standing_in(const contest *c, const char *name)
{
    const entry *e = contest_find(c, name);
    return e->was_timed ? e->timed : (standing){e->simulated_s};
}

/* The mean time that a rank of the program spent in such a call, or 0 if the whole job made none. */
static double profiled_call_s(const program_profile *p, const contest *c)
{
    const profile_row *nearest = NULL;
    for (const profile_row *row = p->rows.at; row < p->rows.at + p->rows.count; row++)
        if (row->collective == c->collective && row->ranks == p->ranks &&
            (!nearest || llabs(row->bytes - c->bytes) < llabs(nearest->bytes - c->bytes)))
            nearest = row;
    return nearest ? nearest->seconds / nearest->calls : 0;
}

/* A profile has one pattern for all its calls. Those that were too short to hold its waits get a share of it. */
static arrival profiled_skew(const program_profile *p, const contest *c)
{
    double last_s = 0, wait_s = 0, call_s = profiled_call_s(p, c), ours_s = standing_in(c, contest_leader(c)).time_s;
    for (int rank = 0; rank < p->ranks; rank++)
        last_s = fmax(last_s, p->arrivals[rank]);
    for (int rank = 0; rank < p->ranks; rank++)
        wait_s += (last_s - p->arrivals[rank]) / p->ranks;
    double share = wait_s > call_s - ours_s ? fmax(call_s - ours_s, 0) / wait_s : 1;
    /* Ranks also leave a call at different times, and the profile cannot tell that from skew. */
    if (!(share * last_s > fmax(call_s - share * wait_s, ours_s)))
        return (arrival){TOGETHER};
    arrival skew = {FROM_FILE, fmin(share * last_s, LONGEST_HEAD_START * ours_s), .draws = 1,
                    .listed = {1, p->ranks, g_new(double, p->ranks)}};
    for (int rank = 0; rank < p->ranks; rank++)
        skew.listed.offsets[rank] = fmax(0, skew.seconds - share * (last_s - p->arrivals[rank]));
    return skew;
}

/* Only its leader is remembered, as one who has yet to be timed. */
static void start_again(contest *c, arrival skew)
{
    const char *leader = contest_leader(c);
    c->skew = skew;
    c->entries.count = c->ranking.count = c->heats_run = 0;
    contest_enter(c, leader);
}

bool skew_follow_profile(tuning *t, double seconds, GError **error)
{
    const program_profile *p = &t->goal.profile;
    if (!t->goal.has_profile || !p->arrivals || p->ranks != t->site.slots.job_ranks)
        return true;
    g_autoptr(GPtrArray) skewed = g_ptr_array_new();
    for (guint i = 0; i < t->of_job->len; i++) {
        contest *c = contest_at(t->of_job, i);
        arrival skew = contest_leader(c) ? profiled_skew(p, c) : (arrival){TOGETHER};
        if (skew.law == TOGETHER)
            continue;
        start_again(c, skew);
        g_ptr_array_add(skewed, c);
        g_autofree char *size = format_size(c->bytes), *spread = format_duration(skew.seconds);
        g_ptr_array_add(
            t->site.notes,
            g_strdup_printf(
                "%s of %s was tuned with the program's late ranks, over %s; its times run from the last arrival",
                c->collective->name, size, spread));
    }
    if (skewed->len == 0)
        return true;
    ledger_announce(t->ledger, "searching again with the program's late ranks");
    if (!simulate_search(&t->site, skewed, error) || !ledger_end_step(t->ledger, error))
        return false;
    for (guint i = 0; i < skewed->len; i++) {
        contest *c = contest_at(skewed, i);
        contest_enter(c, contest_leader(c));
        if (c->on_machine)
            enter_kinds(c, RACED_KINDS);
    }
    return heats_run(&t->site, skewed, seconds, IN_ANY_CASE, error);
}

/* A contest of the leader and its near ties, under a random spread. */
static contest *probe_of(const contest *c)
{
    standing leader = standing_in(c, contest_leader(c));
    contest *probe = g_new0(contest, 1);
    *probe = (contest){c->collective, c->where, c->bytes,
                       .skew = {UNIFORM_SPREAD, PROBING_SPREAD * leader.time_s, .draws = PROBING_DRAWS}};
    for (int i = 0; i < MIN(c->ranking.count, MOST_TIED); i++) {
        standing other = standing_in(c, c->ranking.at[i]);
        if (other.time_s <= leader.time_s * (1 + CLAMP(hypot(leader.error, other.error), NEAR_TIE, NOISY_TIE)))
            contest_enter(probe, c->ranking.at[i]);
    }
    return probe;
}

static void promote_steadiest(contest *c, const contest *probe)
{
    double least_s = contest_find(probe, contest_leader(c))->simulated_s / (1 + NEAR_TIE);
    int steadiest = 0;
    for (int i = 1; i < c->ranking.count; i++) {
        const entry *e = contest_find(probe, c->ranking.at[i]);
        if (e && e->simulated_s < least_s) {
            least_s = e->simulated_s;
            steadiest = i;
        }
    }
    const char *name = c->ranking.at[steadiest];
    memmove(c->ranking.at + 1, c->ranking.at, steadiest * sizeof *c->ranking.at);
    c->ranking.at[0] = name;
}

bool skew_break_ties(tuning *t, double share, GError **error)
{
    bool going = true;
    for (guint i = 0; going && i < t->of_job->len && ledger_left(t->ledger, share) > 0; i++) {
        contest *c = contest_at(t->of_job, i);
        if (c->ranking.count < 2)
            continue;
        g_autoptr(GPtrArray) probes = g_ptr_array_new_with_free_func((GDestroyNotify)contest_free);
        g_ptr_array_add(probes, probe_of(c));
        if (contest_at(probes, 0)->field.count < 2)
            continue;
        going = simulate_fields(&t->site, probes, error) && ledger_end_step(t->ledger, error);
        promote_steadiest(c, contest_at(probes, 0));
    }
    return going;
}
