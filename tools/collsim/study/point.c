#include "study/point.h"

#include "model/bound.h"
#include "study/candidates.h"
#include "study/results.h"
#include "support/problem.h"

#include <math.h>

enum {
    MOST_REPEATED_MESSAGES = 40000,
    CHEAP_REAL_BYTES = 8 << 20,    /* of all ranks together: real data costs no more than none */
    MOST_UNASKED_MESSAGES = 600000 /* in a schedule that the user did not name and the search did not propose */
};
/* A cutoff lies a little behind the best, so that close seconds finish and show. */
static const double CLOSE_SECOND = 1.03, TIE_S = 5e-9;

typedef struct {
    candidate candidate;
    const builtin *built_in; /* NULL unless it is SMPI's */
    point *point;
    guint index;
    json_t *outcome;
    bool straggles; /* its track goes on without it, and takes it in only after settling */
    bool ran_on_data, keeps_time, timed_roughly;
} entry;

typedef struct {
    int wave; /* the next to start */
    int running, stragglers_running;
    bool settled;
} track;

struct point {
    testbed *bed;
    int64_t bytes;
    GPtrArray *entries;
    track tracks[2]; /* by whether it is SMPI's */
    json_t *survey;
};

static entry *entry_at(const point *p, guint index)
{
    return index < p->entries->len ? p->entries->pdata[index] : NULL;
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `e` is declared here */
#define EACH_ENTRY(e, p) for (entry *e = entry_at(p, 0); e; e = entry_at(p, e->index + 1))

static void advance(point *p);

static bool has_status(const entry *e, const char *status)
{
    return e->outcome && row_is(e->outcome, "status", status);
}
static double time_of(const entry *e) { return round_to_ns(row_number(e->outcome, "time_s")); }

static int *running_count(const entry *e)
{
    track *t = &e->point->tracks[e->candidate.builtin];
    return e->straggles ? &t->stragglers_running : &t->running;
}

static void take_outcome(json_t *outcome, void *user)
{
    entry *e = user;
    for (const char *const *key = (const char *[]){"time_s", "setup_s", NULL}; *key && e->keeps_time; key++)
        if (json_object_get(outcome, *key) && json_object_get(e->outcome, *key))
            json_object_set(outcome, *key, json_object_get(e->outcome, *key));
    /* A check that runs out of time says nothing against a time that is already known. */
    if (!e->ran_on_data || !has_status(e, "ok") || !row_is(outcome, "status", "timeout")) {
        json_decref(e->outcome);
        e->outcome = json_incref(outcome);
    }
    --*running_count(e);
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
    if (cutoff > 0 && c->bound > cutoff) {
        json_decref(e->outcome);
        e->outcome = outcome_pruned(c->bound, "its messages cannot beat bound_s");
        return;
    }
    const study *s = p->bed->study;
    bool as_stock = s->exhaustive || c->named;
    double effort = e->built_in ? builtin_effort(e->built_in, p->bed->layout->ranks) : 0;
    if (!as_stock && s->timeout > 0 && effort > s->timeout) {
        json_decref(e->outcome);
        e->outcome =
            outcome_new("timeout", "its p² flows would take over %g s to simulate; name it to try", s->timeout);
        return;
    }
    job j = testbed_job(p->bed, p->bytes, c->name);
    /* A check only has to show the answer. A selector's time is only for comparison, unless it proves the best. */
    e->keeps_time = check && has_status(e, "ok") && !e->timed_roughly;
    e->timed_roughly = !as_stock && !check && e->built_in && e->built_in->traits & SELECTOR;
    j.unrepeated_above = e->keeps_time ? 1 : e->timed_roughly ? MOST_REPEATED_MESSAGES : 0;
    bool cheap = p->bytes * p->bed->layout->ranks <= CHEAP_REAL_BYTES;
    j.cutoff = cutoff;
    j.real_data = e->ran_on_data = (check || cheap) && !is_provable(p, e) && testbed_fits(p->bed, p->bytes);
    int64_t in_time = cutoff > 0 ? bound_messages_within(p->bed->fabric, cutoff) : 0;
    if (in_time > 0)
        j.message_limit = MIN(j.message_limit, in_time);
    if (cutoff > 0 && c->wave == COSTLY_WAVE)
        j.message_limit = MIN(j.message_limit, MOST_UNASKED_MESSAGES + 40 * (int64_t)p->bed->layout->ranks);
    ++*running_count(e);

    (as_stock ? pool_submit : pool_submit_sharing)(p->bed->pool, &j, p->bytes, take_outcome, e);
}

static bool is_plugin(const entry *e) { return g_str_has_prefix(e->candidate.name, PLUGIN_PREFIX); }

/* The fastest of a track that is right as far as is known. Plug-ins prune nothing, so libcoll keeps an exact best. */
static entry *fastest(const point *p, bool smpi)
{
    entry *best = NULL;
    EACH_ENTRY (e, p)
        if (e->candidate.builtin == smpi && !is_plugin(e) && !e->straggles && has_status(e, "ok") &&
            (!best || time_of(e) < time_of(best)))
            best = e;
    return best;
}

static double cutoff_behind(const entry *e) { return e ? time_of(e) * CLOSE_SECOND + TIE_S : 0; }

/* The entry that runs the very same code at this point, if there is one and this one need not run itself. */
static const entry *twin_of(const point *p, const entry *e)
{
    const study *s = p->bed->study;
    bool may_borrow = e->built_in && !s->exhaustive && !e->candidate.named;
    const char *name = may_borrow ? builtin_fallback(e->built_in, p->bed->layout->ranks, p->bytes) : NULL;
    EACH_ENTRY (other, p)
        if (name && g_str_equal(other->candidate.name, name))
            return other;
    return NULL;
}

static void start_wave(point *p, bool smpi)
{
    int wave = p->tracks[smpi].wave++;
    bool exhaustive = p->bed->study->exhaustive;
    double cutoff = exhaustive || wave == FIRST_WAVE ? 0 : cutoff_behind(fastest(p, smpi));
    EACH_ENTRY (e, p)
        if (e->candidate.builtin == smpi && e->candidate.wave == wave && !twin_of(p, e))
            run_entry(p, e, cutoff, exhaustive || e->candidate.named);
}

static bool check_on_data(point *p, entry *e)
{
    if (!e || e->ran_on_data || !row_is(e->outcome, "checked", "no") || !testbed_fits(p->bed, p->bytes))
        return false;
    run_entry(p, e, 0, true);
    return true;
}

/* Starts the jobs that a track's conclusion still lacks. False if it lacks none. */
static bool settle(point *p, bool smpi)
{
    entry *best = fastest(p, smpi);
    if (check_on_data(p, best))
        return true;
    bool again = false;
    EACH_ENTRY (e, p)
        if (e->candidate.builtin == smpi && has_status(e, "pruned") &&
            (!best || row_number(e->outcome, "bound_s") <= time_of(best))) {
            run_entry(p, e, cutoff_behind(best), false);
            again = true;
        }
    return again;
}

static bool take_in_stragglers(point *p, bool smpi)
{
    bool any = false;
    EACH_ENTRY (e, p)
        if (e->candidate.builtin == smpi && e->straggles) {
            e->straggles = false;
            any = true;
        }
    return any;
}

static void advance(point *p)
{
    for (int smpi = 0; smpi < 2; smpi++) {
        track *t = &p->tracks[smpi];
        while (t->running == 0 && !t->settled && (p->survey || (smpi && t->wave == FIRST_WAVE))) {
            if (t->wave < WAVES)
                start_wave(p, smpi);
            else if (settle(p, smpi))
                continue;
            else if (t->stragglers_running > 0)
                break;
            else
                t->settled = !take_in_stragglers(p, smpi);
        }
    }
}

static void add_entries(point *p, const GArray *candidates)
{
    for (guint i = 0; i < candidates->len; i++) {
        if (i == p->entries->len)
            g_ptr_array_add(p->entries, g_new0(entry, 1));
        entry *e = p->entries->pdata[i];
        e->candidate = g_array_index(candidates, candidate, i);
        e->point = p;
        e->index = i;
        e->built_in = builtin_find(p->bed->study->variant.collective, e->candidate.name);
        e->straggles = e->built_in && e->built_in->traits & STRAGGLER;
    }
}

static void list_entries(point *p)
{
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(candidate));
    candidates_builtin(p->bed->study, candidates);
    const GPtrArray *plugins = p->bed->study->plugins;
    for (guint i = 0; plugins && i < plugins->len; i++) {
        candidate users = {.named = true, .wave = FIRST_WAVE};
        g_strlcpy(users.name, ((const plugin *)plugins->pdata[i])->name, sizeof users.name);
        g_array_append_val(candidates, users);
    }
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
    return p->tracks[0].settled && p->tracks[1].settled ? 1 : ended / (p->entries->len + (p->survey ? 1.0 : 10.0));
}

json_t *point_rows(const point *p, GError **error)
{
    if (!row_is(p->survey, "status", "ok")) {
        failure(error, "cannot model the machine: %s", row_text(p->survey, "reason"));
        return NULL;
    }
    json_t *rows = json_array();
    EACH_ENTRY (e, p) {
        json_t *outcome = e->outcome ? e->outcome : twin_of(p, e)->outcome;
        json_t *row = row_new(&p->bed->study->variant, p->bed->layout->ranks, p->bytes, e->candidate.name, outcome);
        if (row_is(row, "checked", "no") && !testbed_fits(p->bed, p->bytes))
            json_object_set_new(row, "checked", json_string("too big"));
        if (row_number(p->survey, "floor_s") > 0)
            row_set_seconds(row, "floor_s", row_number(p->survey, "floor_s"));
        if (has_status(e, "ok") && !e->candidate.builtin && !is_plugin(e))
            row_set_seconds(row, "setup_s", p->bed->setup_s);
        json_array_append_new(rows, row);
    }
    rows_sort(rows);
    return rows;
}
