#include "tune/heats.h"

#include "study/variant.h"
#include "support/problem.h"
#include "support/units.h"
#include "tune/simulate.h"

#include <math.h>

enum { ALWAYS_TIMED = 2 }; /* of a field */
enum { PILOT_SIZES = 2 };  /* see race_in_time */

/* A candidate warms up and is timed twice. */
static const double LEAST_CALLS = 3;
static const double LEAST_HEAT_S = 0.02, MOST_HEAT_S = 10;
static const double NEGLIGIBLE_S = 0.5;       /* for a whole heat */
static const double LEAST_SIMULATED_S = 1e-9; /* gains are ratios, so no time may be 0 */
/* One that the model cannot rate is expected to take so many times as long as the leader. */
static const double UNRATED_BEHIND = 2;

static double expected_time(const contest *c, const char *name)
{
    const entry *e = contest_find(c, name), *leader = contest_find(c, contest_leader(c));
    if (e->was_timed)
        return e->timed.time_s;
    double leader_s = 0;
    if (leader)
        leader_s = leader->was_timed ? leader->timed.time_s : leader->estimated_s;
    return isfinite(e->estimated_s) ? fmax(e->estimated_s, leader_s) : UNRATED_BEHIND * leader_s;
}

/* Beside its own time, a call must be started and checked, and under a simulator it must be simulated. That grows with
 * the ranks, the data and there the messages. The site has the wall time for each unit of it. */
static double effort_of_call(const contest *c, const entry *e)
{
    enum { BYTES_A_UNIT = 64 << 10, MESSAGES_A_UNIT = 4 };
    double ranks = c->where->slots.count;
    double blocks = c->collective->output.block_per_rank && !c->collective->has_root ? ranks : 1;
    return ranks * (1 + (double)c->bytes * blocks / BYTES_A_UNIT) + (double)e->messages / MESSAGES_A_UNIT;
}

static void count_messages(const site *s, contest *c)
{
    enum { MOST_COUNTED = 1 << 20 };
    layout *where = site_layout(s, c->where);
    variant usual = variant_usual(c->collective);
    for (int i = 0; i < c->field.count && !collective_is_uneven(c->collective); i++) {
        entry *e = contest_entry(c, c->field.at[i]);
        call_shape call = variant_shape(&usual, where->ranks, c->bytes);
        choice chosen;
        reason why;
        if (e->messages > 0 || !choice_parse(c->collective, e->name, &chosen, &why) || !chosen.algorithm->schedule ||
            !choice_serves(&chosen, where, call, &why))
            continue;
        schedule *steps = choice_schedule(&chosen, where, call, ALL_RANKS, MOST_COUNTED);
        e->messages = steps ? steps->messages : MOST_COUNTED;
        schedule_free(steps);
    }
    layout_free(where);
}

static double least_seconds(const site *s, const contest *c)
{
    double sum = 0, calls = site_races_in_simulation(s) ? 1 : LEAST_CALLS;
    double wall_s_per_effort = isnan(s->wall_s_per_effort) ? 0 : s->wall_s_per_effort;
    for (int i = 0; i < c->field.count; i++) {
        const entry *e = contest_find(c, c->field.at[i]);
        if (!e->is_exact)
            sum += calls * (c->skew.seconds + expected_time(c, e->name) + wall_s_per_effort * effort_of_call(c, e));
    }
    return sum;
}

/* A rule cannot be judged without the library's time. Among noisy times, one alone says nothing. */
static bool may_shorten(const site *s, const contest *c)
{
    return c->field.count > (site_races_in_simulation(s) ? 1 : ALWAYS_TIMED) &&
           kind_of_name(c->field.at[c->field.count - 1]) != MPI_LIBRARY;
}

static bool may_leave_out(const site *s, const contest *c, race_need need)
{
    return need == IF_THERE_IS_TIME && least_seconds(s, c) > NEGLIGIBLE_S;
}

/* Shortens the fields that cost most for their weight, and where allowed empties them. So a few long calls do not take
 * the time of all others. Gives the seconds that are then to spare. */
static double trim_fields(const site *s, const contest_list *raced, double seconds, race_need need)
{
    for (;;) {
        double needed = 0;
        contest *dearest = NULL;
        for (guint i = 0; i < raced->len; i++) {
            contest *c = contest_at(raced, i);
            needed += least_seconds(s, c);
            if ((may_shorten(s, c) || may_leave_out(s, c, need)) &&
                (!dearest || least_seconds(s, c) / c->weight > least_seconds(s, dearest) / dearest->weight))
                dearest = c;
        }
        if (needed <= seconds || !dearest)
            return fmax(seconds - needed, 0);
        dearest->field.count = may_shorten(s, dearest) ? dearest->field.count - 1 : 0;
    }
}

static heat heat_of(const contest *c, double seconds)
{
    variant usual = variant_usual(c->collective);
    heat h = {.call = variant_trial(&usual, c->where->slots.count, c->bytes),
              .seconds = CLAMP(seconds, LEAST_HEAT_S, MOST_HEAT_S)};
    /* It sets a heat apart from an earlier one of the same candidates, whose results it is to confirm. */
    h.call->seed += c->heats_run;
    if (c->skew.law != TOGETHER)
        h.call = trial_with_arrivals(h.call, c->skew.listed.offsets, 1);
    for (int rank = 0; rank < c->where->slots.count; rank++)
        APPEND(h.members) = c->where->slots.at[rank];
    for (int i = 0; i < c->field.count; i++)
        if (!contest_find(c, c->field.at[i])->is_exact)
            heat_add_candidate(&h, c->field.at[i]);
    return h;
}

/* Of all the calls of a race. */
typedef struct {
    double seconds, effort;
} race_work;

static void take_results(const site *s, contest *c, const heat *h, race_work *work)
{
    for (int i = 0; i < h->candidates.count; i++) {
        entry *e = contest_entry(c, h->candidates.at[i].text);
        const measurement *m = race_result(s->race, h, e->name);
        e->was_timed = true;
        e->failed = !m || m->status != STATUS_OK || m->samples.count == 0;
        if (!e->failed) {
            e->timed = standing_of(m);
            e->is_exact = site_races_in_simulation(s) && m->samples.count == 1;
            if (e->is_exact)
                e->timed.error = 0;
            int warm_ups = e->is_exact ? 0 : 1, calls = m->samples.count + warm_ups;
            work->seconds += calls * (c->skew.seconds + e->timed.time_s);
            work->effort += calls * effort_of_call(c, e);
        }
        g_autofree char *size = format_size(c->bytes);
        if (m && m->status == STATUS_WRONG)
            note("%s of %s on %d ranks: %s gave a wrong answer (%s)", c->collective->name, size, c->where->slots.count,
                 e->name, m->why.text);
    }
}

static double weight_of(const contest_list *contests)
{
    double sum = 0;
    for (guint i = 0; i < contests->len; i++)
        sum += contest_at(contests, i)->weight;
    return sum;
}

/* `spare` is the seconds for each unit of weight, beyond the least that a heat takes. */
static bool race_fields(site *s, const contest_list *contests, double spare, GError **error)
{
    g_autoptr(GArray) heats = heat_list_new();
    g_autoptr(GPtrArray) raced = g_ptr_array_new();
    for (guint i = 0; i < contests->len; i++) {
        contest *c = contest_at(contests, i);
        heat added = heat_of(c, least_seconds(s, c) / 2 + spare * c->weight);
        if (added.candidates.count == 0) {
            heat_clear(&added);
            continue;
        }
        g_array_append_val(heats, added);
        g_ptr_array_add(raced, c);
    }
    double start_s = ledger_spent(s->ledger);
    if (!race_run(s->race, heats, error) || !ledger_end_step(s->ledger, error))
        return false;
    race_work work = {0};
    for (guint i = 0; i < raced->len; i++)
        take_results(s, contest_at(raced, i), &g_array_index(heats, heat, i), &work);
    if (work.effort > 0)
        s->wall_s_per_effort = fmax(ledger_spent(s->ledger) - start_s - work.seconds, 0) / work.effort;
    return true;
}

/* The very first race starts with two sizes, which show how long races take. */
static bool race_in_time(site *s, contest_list *raced, double seconds, race_need need, GError **error)
{
    for (guint i = 0; i < raced->len && site_races_in_simulation(s); i++)
        count_messages(s, contest_at(raced, i));
    double end_s = ledger_spent(s->ledger) + seconds, spare = trim_fields(s, raced, seconds, need) / weight_of(raced);
    if (isnan(s->wall_s_per_effort) && raced->len > PILOT_SIZES) {
        g_autoptr(GPtrArray) pilot = g_ptr_array_new();
        for (guint i = PILOT_SIZES; i > 0; i--)
            g_ptr_array_add(pilot, g_ptr_array_steal_index(raced, raced->len * i / (PILOT_SIZES + 1)));
        if (!race_fields(s, pilot, spare, error))
            return false;
        spare = trim_fields(s, raced, end_s - ledger_spent(s->ledger), need) / weight_of(raced);
    }
    return race_fields(s, raced, spare, error);
}

static void take_simulated(contest *c)
{
    for (int i = 0; i < c->field.count; i++) {
        entry *e = contest_entry(c, c->field.at[i]);
        e->was_timed = true;
        e->failed = isnan(e->simulated_s);
        e->timed = (standing){fmax(e->simulated_s, LEAST_SIMULATED_S)};
    }
}

bool heats_run(site *s, const contest_list *contests, double seconds, race_need need, GError **error)
{
    g_autoptr(GPtrArray) raced = g_ptr_array_new(), simulated = g_ptr_array_new();
    for (guint i = 0; i < contests->len; i++)
        if (contest_at(contests, i)->field.count > 0)
            g_ptr_array_add(contest_at(contests, i)->on_machine ? raced : simulated, contest_at(contests, i));
    if (!simulate_fields(s, simulated, error) || !ledger_end_step(s->ledger, error) ||
        (raced->len > 0 && !race_in_time(s, raced, seconds, need, error)))
        return false;
    for (guint i = 0; i < simulated->len; i++)
        take_simulated(contest_at(simulated, i));
    for (guint i = 0; i < contests->len; i++)
        contest_close_heat(contest_at(contests, i));
    return true;
}
