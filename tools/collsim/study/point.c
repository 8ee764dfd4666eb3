#include "study/point.h"

#include "model/bound.h"
#include "study/candidates.h"
#include "study/results.h"
#include "support/problem.h"

#include <math.h>

enum {
    CHEAP_REAL_BYTES = 8 << 20,    /* of all ranks together: real data costs no more than none */
    MOST_UNASKED_MESSAGES = 600000 /* in a schedule that the user did not name and the search did not propose */
};
static const double TIE_S = 5e-9; /* a cutoff lies this far behind the best, so that its equals finish too */

typedef struct {
    candidate candidate;
    point *point;
    json_t *outcome;
    double cutoff; /* of its latest job */
    bool running, ran_on_data;
} entry;

typedef struct {
    int wave; /* the next to start */
    int running;
} track;

struct point {
    testbed *bed;
    int64_t bytes;
    GPtrArray *entries;
    track tracks[2]; /* by whether it is SMPI's */
    json_t *survey;
    bool finished;
};

#define EACH_ENTRY(e, p)                                  \
    for (entry **at_ = (entry **)(p)->entries->pdata, *e; \
         (e = at_ < (entry **)(p)->entries->pdata + (p)->entries->len ? *at_ : NULL); at_++)

static void advance(point *p);

static bool has_status(const entry *e, const char *status)
{
    return e->outcome && row_is(e->outcome, "status", status);
}
static double time_of(const entry *e) { return round_to_ns(row_number(e->outcome, "time_s")); }

static void take_outcome(json_t *outcome, void *user)
{
    entry *e = user;
    /* A check that runs out of time says nothing against a time that is already known. */
    if (!e->ran_on_data || !has_status(e, "ok") || !row_is(outcome, "status", "timeout")) {
        json_decref(e->outcome);
        e->outcome = json_incref(outcome);
    }
    e->running = false;
    e->point->tracks[e->candidate.builtin].running--;
    advance(e->point);
}

static bool is_provable(const point *p, const entry *e)
{
    choice chosen;
    reason why;
    return !e->candidate.builtin && choice_parse(p->bed->study->variant.collective, e->candidate.name, &chosen, &why) &&
           chosen.algorithm->schedule;
}

static void run_entry(point *p, entry *e, double cutoff, bool check)
{
    const candidate *c = &e->candidate;
    e->cutoff = cutoff;
    if (cutoff > 0 && c->bound > cutoff) {
        json_decref(e->outcome);
        e->outcome = outcome_new("pruned", "its messages cannot beat bound_s");
        json_object_set_new(e->outcome, "bound_s", json_real(c->bound));
        return;
    }
    job j = testbed_job(p->bed, p->bytes, c->name);
    bool cheap = p->bytes * p->bed->layout->ranks <= CHEAP_REAL_BYTES;
    j.cutoff = cutoff;
    j.real_data = e->ran_on_data = (check || cheap) && !is_provable(p, e) && testbed_fits(p->bed, p->bytes);
    int64_t in_time = cutoff > 0 ? bound_messages_within(p->bed->fabric, cutoff) : 0;
    if (in_time > 0)
        j.message_limit = MIN(j.message_limit, in_time);
    if (cutoff > 0 && c->wave == COSTLY_WAVE)
        j.message_limit = MIN(j.message_limit, MOST_UNASKED_MESSAGES + 40 * (int64_t)p->bed->layout->ranks);
    e->running = true;
    p->tracks[c->builtin].running++;
    pool_submit(p->bed->pool, &j, p->bytes, take_outcome, e);
}

/* The fastest that is right as far as is known, leaving out one. `smpi` is 0, 1, or -1 for both tracks. */
static entry *fastest(const point *p, int smpi, const entry *except)
{
    entry *best = NULL;
    EACH_ENTRY (e, p)
        if ((smpi < 0 || e->candidate.builtin == smpi) && e != except && has_status(e, "ok") &&
            (!best || time_of(e) < time_of(best)))
            best = e;
    return best;
}

static double cutoff_behind(const entry *e) { return e ? time_of(e) + TIE_S : 0; }

static void start_wave(point *p, bool smpi)
{
    int wave = p->tracks[smpi].wave++;
    bool exhaustive = p->bed->study->exhaustive;
    /* Two of a track may be the winner and the runner-up. That is rare for SMPI's unless they are alone. */
    const entry *best = fastest(p, smpi, NULL), *second = fastest(p, smpi, best);
    double cutoff = exhaustive || wave == FIRST_WAVE ? 0 : cutoff_behind(second && !smpi ? second : best);
    EACH_ENTRY (e, p)
        if (e->candidate.builtin == smpi && e->candidate.wave == wave)
            run_entry(p, e, cutoff, exhaustive || e->candidate.named);
}

static bool check_on_data(point *p, entry *e)
{
    if (!e || e->running || e->ran_on_data || !row_is(e->outcome, "checked", "no") || !testbed_fits(p->bed, p->bytes))
        return false;
    run_entry(p, e, 0, true);
    return true;
}

/* Starts the jobs that the point's conclusions still lack. False if they lack none. */
static bool settle(point *p)
{
    entry *winner = fastest(p, -1, NULL), *runner_up = fastest(p, -1, winner);
    entry *best[] = {fastest(p, false, NULL), fastest(p, true, NULL)};
    if (check_on_data(p, best[0]) + check_on_data(p, best[1]))
        return true;
    bool again = false;
    EACH_ENTRY (e, p) {
        const entry *own_best = best[e->candidate.builtin];
        double needed = own_best && runner_up ? fmax(cutoff_behind(own_best), cutoff_behind(runner_up)) : 0;
        /* With one time known, the pruned one with the least bound has the best chance to be second. */
        if (has_status(e, "pruned") && own_best && !runner_up)
            needed = 2 * MAX(e->cutoff, cutoff_behind(own_best));
        if (has_status(e, "pruned") && (needed == 0 || row_number(e->outcome, "bound_s") < needed)) {
            run_entry(p, e, needed, false);
            again = true;
        } else if (has_status(e, "pruned") && !runner_up) {
            e->cutoff = needed;
            again = true;
        }
    }
    return again;
}

static void advance(point *p)
{
    for (int smpi = 0; smpi < 2; smpi++) {
        track *t = &p->tracks[smpi];
        while (t->running == 0 && t->wave < WAVES && (p->survey || (smpi && t->wave < COSTLY_WAVE)))
            start_wave(p, smpi);
    }
    while (!p->finished && p->survey && p->tracks[0].running + p->tracks[1].running == 0)
        p->finished = !settle(p);
}

static void add_entries(point *p, const GArray *candidates)
{
    for (guint i = 0; i < candidates->len; i++) {
        if (i == p->entries->len)
            g_ptr_array_add(p->entries, g_new0(entry, 1));
        entry *e = p->entries->pdata[i];
        e->candidate = g_array_index(candidates, candidate, i);
        e->point = p;
    }
}

static void list_entries(point *p)
{
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(candidate));
    candidates_builtin(p->bed->study, candidates);
    if (p->survey)
        candidates_surveyed(p->survey, candidates);
    add_entries(p, candidates);
}

static void take_survey(json_t *outcome, void *user)
{
    point *p = user;
    p->survey = json_incref(outcome);
    list_entries(p);
    advance(p);
}

point *point_start(testbed *bed, int64_t bytes)
{
    point *p = g_new0(point, 1);
    *p = (point){.bed = bed, .bytes = bytes, .entries = g_ptr_array_new_with_free_func(g_free)};
    job survey = testbed_job(bed, bytes, "");
    survey.task = survey_point;
    survey.timeout = 0;
    pool_submit(bed->pool, &survey, bytes, take_survey, p);
    list_entries(p);
    advance(p);
    return p;
}

void point_free(point *p)
{
    EACH_ENTRY (e, p)
        json_decref(e->outcome);
    g_ptr_array_unref(p->entries);
    json_decref(p->survey);
    g_free(p);
}

double point_progress(const point *p)
{
    int ended = 0;
    EACH_ENTRY (e, p)
        ended += e->outcome != NULL;
    return p->finished ? 1 : ended / (p->entries->len + (p->survey ? 1.0 : 10.0));
}

json_t *point_rows(const point *p, GError **error)
{
    if (!row_is(p->survey, "status", "ok")) {
        failure(error, "cannot model the machine: %s", row_text(p->survey, "reason"));
        return NULL;
    }
    json_t *rows = json_array();
    EACH_ENTRY (e, p) {
        json_t *row = row_new(&p->bed->study->variant, p->bed->layout->ranks, p->bytes, e->candidate.name, e->outcome);
        if (row_is(row, "checked", "no") && !testbed_fits(p->bed, p->bytes))
            json_object_set_new(row, "checked", json_string("too big"));
        if (row_number(p->survey, "floor_s") > 0)
            row_set_seconds(row, "floor_s", row_number(p->survey, "floor_s"));
        if (has_status(e, "ok") && !e->candidate.builtin)
            row_set_seconds(row, "setup_s", p->bed->setup_s);
        json_array_append_new(rows, row);
    }
    rows_sort(rows);
    return rows;
}
