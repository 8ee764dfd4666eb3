/* Tunes for allocations other than the job's. It samples each class of them, and pools what wins. */
#include "tune/entrants.h"
#include "tune/heats.h"
#include "tune/simulate.h"
#include "tune/stages.h"

#include <math.h>

enum { MOST_RACED_TURNS = 3, MOST_SIMULATED_TURNS = 10, SAMPLE_KINDS = 3 };

/* Larger samples take too long to simulate, unless the job is as large. */
enum { MOST_SAMPLED_RANKS = 512, MOST_CLASSES = 32 };

/* A search takes so much longer on twice the ranks, and one sample may have so much of the time that is left. */
static const double COST_OF_DOUBLING = 2.5, MOST_OF_TIME_LEFT = 0.4;

/* Shares of the budget: a search that is always allowed, one race, and by when the samples must be done. */
static const double QUICK_SEARCH = 0.01, SAMPLE_RACE = 0.06, SAMPLES_END = 0.97;

/* Testing a sample takes about this share of the time that it took to tune. */
static const double TEST_COST = 0.5;

/* The samples so far. */
typedef struct {
    tuning *tuning;
    double start_s;
    double search_s[MOST_CLASSES]; /* what the last sample of each rank count's class took to search */
    contest_list *turn;            /* those that are still to be raced */
} sampler;

/* It keeps back the time to test what has been sampled. */
static double seconds_left(const sampler *s)
{
    const tune_ledger *ledger = s->tuning->ledger;
    return ledger_left(ledger, SAMPLES_END) - TEST_COST * (ledger_spent(ledger) - s->start_s);
}

static bool is_new(const tuning *t, const allocation *drawn)
{
    for (guint i = 0; i < t->allocations->len; i++)
        if (same_allocation(t->allocations->pdata[i], drawn))
            return false;
    return true;
}

static bool has_sample_of(const tuning *t, shape_class of)
{
    for (guint i = 0; i < t->allocations->len; i++)
        if (same_class(class_of(t->allocations->pdata[i]), of))
            return true;
    return false;
}

/* Takes the allocation over, which may be NULL. Where a search would take too long, a class that the job could form
 * still gets one sample, to test the winners of other classes on. */
static bool search_sample(sampler *s, allocation *drawn, GError **error)
{
    tuning *t = s->tuning;
    if (!drawn)
        return true;
    guint doublings = g_bit_storage(class_of(drawn).most);
    double *search_s = &s->search_s[doublings];
    if (*search_s <= 0)
        *search_s = COST_OF_DOUBLING * s->search_s[doublings - 1];
    bool is_first = !has_sample_of(t, class_of(drawn));
    double allowed_s =
        fmax(MOST_OF_TIME_LEFT * seconds_left(s), is_first ? QUICK_SEARCH * t->site.request->budget_s : 0);
    bool is_searched = *search_s <= allowed_s;
    if (!is_new(t, drawn) || !(is_searched || (is_first && allocation_is_in_job(drawn, &t->site.slots)))) {
        allocation_free(drawn);
        return true;
    }
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    add_contests(t, drawn, added);
    if (!is_searched)
        return true;
    double start_s = ledger_spent(t->ledger);
    g_ptr_array_extend(s->turn, added, NULL, NULL);
    bool done = simulate_search(&t->site, added, error) && ledger_end_step(t->ledger, error);
    *search_s = ledger_spent(t->ledger) - start_s;
    return done;
}

static bool search_profiled_shapes(sampler *s, GError **error)
{
    const tuning *t = s->tuning;
    const program_profile *profile = &t->goal.profile;
    for (const profile_row *row = profile->rows.at; row < profile->rows.at + profile->rows.count; row++)
        if (goal_minds(&t->goal, row) && row->ranks != t->site.slots.job_ranks &&
            !search_sample(s, allocation_of_shape(&t->site.slots, row->ranks, row->hosts), error))
            return false;
    return true;
}

static bool search_each_class(sampler *s, int turn, GError **error)
{
    const slot_list *slots = &s->tuning->site.slots;
    for (int ranks = 2; ranks / 2 < MAX(slots->job_ranks, MOST_SAMPLED_RANKS); ranks *= 2)
        for (int hosts = 1; hosts <= 2; hosts++)
            if (!search_sample(s, allocation_draw(slots, class_of_shape(ranks, hosts), turn), error))
                return false;
    return true;
}

static bool race_turn(const sampler *s, GError **error)
{
    tuning *t = s->tuning;
    for (guint i = 0; i < s->turn->len; i++) {
        contest *c = contest_at(s->turn, i);
        if (!c->on_machine)
            continue;
        enter_job_leader(&t->site, c, t->of_job);
        enter_kinds(c, SAMPLE_KINDS);
    }
    double seconds = fmin(SAMPLE_RACE * t->site.request->budget_s, seconds_left(s) / 2);
    return heats_run(&t->site, s->turn, seconds, IF_THERE_IS_TIME, error);
}

/* A turn's race takes about as long as the one before. */
static bool draw_samples(tuning *t, GError **error)
{
    g_autoptr(GPtrArray) contests = g_ptr_array_new();
    sampler s = {t, ledger_spent(t->ledger), .turn = contests};
    double race_s = 0;
    for (int turn = 0; turn < (t->site.race ? MOST_RACED_TURNS : MOST_SIMULATED_TURNS); turn++) {
        if (turn > 0 && seconds_left(&s) <= (1 + TEST_COST) * race_s)
            break;
        ledger_announce(t->ledger, "sampling other allocations, turn %d", turn + 1);
        g_ptr_array_set_size(contests, 0);
        if ((turn == 0 && !search_profiled_shapes(&s, error)) || !search_each_class(&s, turn, error))
            return false;
        double start_s = ledger_spent(t->ledger);
        if (!race_turn(&s, error))
            return false;
        race_s = ledger_spent(t->ledger) - start_s;
    }
    return true;
}

static void add_class_bands(tuning *t, const wanted_calls *calls, shape_class of)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < t->contests->len; i++) {
        contest *c = contest_at(t->contests, i);
        if (c->collective == calls->collective && same_class(class_of(c->where), of) &&
            is_sampled_size(calls, c->bytes))
            g_ptr_array_add(own, c);
    }
    bands_add(&t->class_bands, own);
}

static void make_bands(tuning *t)
{
    int most_ranks = 0;
    for (guint i = 0; i < t->allocations->len; i++)
        most_ranks = MAX(most_ranks, ((const allocation *)t->allocations->pdata[i])->slots.count);
    for (const wanted_calls *calls = t->goal.calls.at; calls < t->goal.calls.at + t->goal.calls.count; calls++)
        for (int hosts = 1; hosts <= 2; hosts++)
            for (int ranks = 2; ranks / 2 < most_ranks; ranks *= 2)
                add_class_bands(t, calls, class_of_shape(ranks, hosts));
    for (int i = 0; i < t->class_bands.count; i++)
        band_pool_leaders(&t->site, &t->class_bands.at[i], t->contests);
}

/* A class that is too large for the job to race needs the machine's word too: the job must have won at that size. */
static void defer_to_job(tuning *t)
{
    for (band *b = t->class_bands.at; b < t->class_bands.at + t->class_bands.count; b++) {
        if (!t->site.race || b->tests.at[0].contest->on_machine)
            continue;
        const band *of_job = bands_find(&t->job_bands, b->collective, class_of(tuning_job(t)), b->bytes);
        b->replaces_library &= of_job && of_job->replaces_library;
    }
}

bool tune_classes(tuning *t, GError **error)
{
    if (!draw_samples(t, error))
        return false;
    ledger_announce(t->ledger, "timing the rules for other allocations against the library");
    make_bands(t);
    double seconds =
        fmin(ledger_left(t->ledger, SAMPLES_END), MOST_RACED_TURNS * SAMPLE_RACE * t->site.request->budget_s);
    if (!test_bands(t, &t->class_bands, seconds * TEST_COST, IF_THERE_IS_TIME, error))
        return false;
    defer_to_job(t);
    return true;
}
