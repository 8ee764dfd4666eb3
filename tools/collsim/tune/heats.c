#include "tune/heats.h"

#include "study/variant.h"
#include "support/problem.h"
#include "support/units.h"
#include "tune/simulate.h"

#include <math.h>

enum { ALWAYS_TIMED = 2 };

/* A candidate warms up and is timed twice. Starting a call and checking its answer add to that. */
static const double LEAST_CALLS = 3.5;
static const double LEAST_HEAT_S = 0.02, MOST_HEAT_S = 10;
static const double LEAST_SIMULATED_S = 1e-9;

static double expected_time(const contest *c, const char *name)
{
    const entry *e = contest_find(c, name), *leader = contest_find(c, contest_leader(c));
    if (e->was_timed)
        return e->timed.time_s;
    double least = !leader ? 0 : leader->was_timed ? leader->timed.time_s : leader->estimated_s;
    return isfinite(e->estimated_s) ? fmax(e->estimated_s, least) : 2 * least;
}

static double least_seconds(const contest *c)
{
    double sum = 0;
    for (int i = 0; i < c->field.count; i++)
        sum += LEAST_CALLS * expected_time(c, c->field.at[i]);
    return sum;
}

/* Shortens the fields that cost most for their weight. Gives the seconds that are then to spare. */
static double trim_fields(const contest_list *raced, double seconds)
{
    for (;;) {
        double needed = 0;
        contest *dearest = NULL;
        for (guint i = 0; i < raced->len; i++) {
            contest *c = contest_at(raced, i);
            needed += least_seconds(c);
            if (c->field.count > ALWAYS_TIMED &&
                (!dearest || least_seconds(c) / c->weight > least_seconds(dearest) / dearest->weight))
                dearest = c;
        }
        if (needed <= seconds || !dearest)
            return fmax(seconds - needed, 0);
        dearest->field.count--;
    }
}

static heat heat_of(const contest *c, double seconds)
{
    variant usual = variant_usual(c->collective);
    heat h = {.call = variant_trial(&usual, c->where->slots.count, c->bytes),
              .seconds = CLAMP(seconds, LEAST_HEAT_S, MOST_HEAT_S)};
    /* It sets a heat apart from an earlier one of the same candidates, whose results it is to confirm. */
    h.call->seed += c->heats_run;
    for (int rank = 0; rank < c->where->slots.count; rank++)
        APPEND(h.members) = c->where->slots.at[rank];
    for (int i = 0; i < c->field.count; i++)
        heat_add_candidate(&h, c->field.at[i]);
    return h;
}

static void take_results(const site *s, contest *c, const heat *h)
{
    for (int i = 0; i < c->field.count; i++) {
        entry *e = contest_entry(c, c->field.at[i]);
        const measurement *m = race_result(s->race, h, e->name);
        e->was_timed = true;
        e->failed = !m || m->status != STATUS_OK || m->samples.count == 0;
        if (!e->failed)
            e->timed = standing_of(m);
        g_autofree char *size = format_size(c->bytes);
        if (m && m->status == STATUS_WRONG)
            note("%s of %s on %d ranks: %s gave a wrong answer (%s)", c->collective->name, size, c->where->slots.count,
                 e->name, m->why.text);
    }
}

static bool race_fields(const site *s, const contest_list *raced, double seconds, GError **error)
{
    double spare = trim_fields(raced, seconds), weights = 0;
    for (guint i = 0; i < raced->len; i++)
        weights += contest_at(raced, i)->weight;
    g_autoptr(GArray) heats = heat_list_new();
    for (guint i = 0; i < raced->len; i++) {
        const contest *c = contest_at(raced, i);
        heat added = heat_of(c, least_seconds(c) / 2 + spare * c->weight / weights);
        g_array_append_val(heats, added);
    }
    if (raced->len > 0 && !race_run(s->race, heats, error))
        return false;
    for (guint i = 0; i < raced->len; i++)
        take_results(s, contest_at(raced, i), &g_array_index(heats, heat, i));
    return true;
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

bool heats_run(const site *s, const contest_list *contests, double seconds, GError **error)
{
    g_autoptr(GPtrArray) raced = g_ptr_array_new(), simulated = g_ptr_array_new();
    for (guint i = 0; i < contests->len; i++)
        if (contest_at(contests, i)->field.count > 0)
            g_ptr_array_add(contest_at(contests, i)->on_machine ? raced : simulated, contest_at(contests, i));
    if (!race_fields(s, raced, seconds, error) || !simulate_fields(s, simulated, error))
        return false;
    for (guint i = 0; i < simulated->len; i++)
        take_simulated(contest_at(simulated, i));
    for (guint i = 0; i < contests->len; i++)
        contest_close_heat(contest_at(contests, i));
    return true;
}
