#include "study/point.h"

#include "study/contender.h"
#include "support/problem.h"

/* A cutoff lies a little behind the best, so that close seconds finish and show. */
static const double CLOSE_SECOND = 1.03, TIE_S = 5e-9;

/* On a call that is cheap to simulate, the player is as close as this to SMPI. */
static const double PLAYER_TOLERANCE = 0.003;

/* A late rank sets off many messages that end at one instant, and the two may take those in different orders. */
static const double SKEWED_TOLERANCE = 0.035;

/* For the progress bar: about how many candidates a shortlist adds. */
enum { USUAL_SHORTLIST = 10 };

typedef struct {
    point *point;
    GPtrArray *entries;
    wave next_wave;
    int running, stragglers_running;
    bool settled;
} track;

typedef struct {
    contender contender;
    track *track;
    bool straggles; /* its track goes on without it, and takes it in only after settling */
} entry;

struct point {
    testbed *bed;
    trial *trial;
    track library, own; /* plug-ins run with libcoll's */
    bool has_shortlist;
    double floor_s;
    char *model_failure;
};

static entry *entry_at(const track *t, guint index) { return t->entries->pdata[index]; }
static contender *contender_at(const track *t, guint index) { return &entry_at(t, index)->contender; }

static contender *find_contender(const track *t, const char *name)
{
    for (guint i = 0; i < t->entries->len; i++)
        if (g_str_equal(contender_at(t, i)->candidate.name, name))
            return contender_at(t, i);
    return NULL;
}

static int *running_count(const entry *e) { return e->straggles ? &e->track->stragglers_running : &e->track->running; }

static void advance(track *t);

static void take_measurement(measurement *m, void *user)
{
    entry *e = user;
    contender_take(&e->contender, m);
    --*running_count(e);
    advance(e->track);
}

static void run_entry(entry *e, trial_reason need, double cutoff_s)
{
    const point *p = e->track->point;
    g_autofree trial *t = trial_copy(p->trial);
    if (!contender_plan(&e->contender, p->bed, need, cutoff_s, t))
        return;
    ++*running_count(e);
    /* Long messages take longest, so they go first. */
    p->bed->backend->submit(p->bed->backend, t, t->bytes, take_measurement, e);
}

/* The fastest that is right as far as is known. Plug-ins prune nothing, so that libcoll keeps an exact best. */
static entry *fastest(const track *t)
{
    entry *best = NULL;
    for (guint i = 0; i < t->entries->len; i++) {
        entry *e = entry_at(t, i);
        const contender *c = &e->contender;
        if (e->straggles || kind_of_name(c->candidate.name) == PLUGIN || !contender_has(c, STATUS_OK))
            continue;
        if (!best || contender_time(c) < contender_time(&best->contender))
            best = e;
    }
    return best;
}

static double tolerance_of_skew(const point *p) { return p->trial->arrival_count > 0 ? SKEWED_TOLERANCE : 0; }

static double cutoff_behind(const entry *best)
{
    return best ? contender_time(&best->contender) * (CLOSE_SECOND + tolerance_of_skew(best->track->point)) + TIE_S : 0;
}

/* The one that runs the very same code at this point, if there is one and this one need not run itself. */
static const contender *twin_of(const track *t, const contender *c)
{
    const point *p = t->point;
    if (!c->builtin || !c->builtin->falls_back_on || contender_is_exact(c, p->bed->study))
        return NULL;
    const char *name = c->builtin->falls_back_on(p->trial->ranks, p->trial->bytes);
    return name ? find_contender(t, name) : NULL;
}

static void start_wave(track *t)
{
    wave now = t->next_wave++;
    double cutoff_s = t->point->bed->study->exhaustive || now == FIRST_WAVE ? 0 : cutoff_behind(fastest(t));
    for (guint i = 0; i < t->entries->len; i++)
        if (contender_at(t, i)->candidate.wave == now && !twin_of(t, contender_at(t, i)))
            run_entry(entry_at(t, i), TO_RANK, cutoff_s);
}

static bool start_check(entry *best)
{
    const point *p = best->track->point;
    const contender *c = &best->contender;
    if (c->tried_on_data || c->latest.checked != NOT_CHECKED || !p->bed->backend->fits(p->bed->backend, p->trial))
        return false;
    run_entry(best, TO_CHECK, 0);
    return true;
}

/* One with the very same time as the best has the same steps. */
static bool start_confirmation(const track *t, const entry *best)
{
    const study *s = t->point->bed->study;
    double best_s = contender_time(&best->contender);
    for (guint i = 0; i < t->entries->len; i++) {
        entry *e = entry_at(t, i);
        if (e->straggles || !contender_may_be_confirmed(&e->contender, s))
            continue;
        double own_s = contender_time(&e->contender);
        if (e == best || (own_s != best_s && own_s < best_s * (1 + PLAYER_TOLERANCE + tolerance_of_skew(t->point)))) {
            run_entry(e, TO_CONFIRM, 0);
            return true;
        }
    }
    return false;
}

static bool revive_pruned(const track *t, const entry *best)
{
    bool any = false;
    for (guint i = 0; i < t->entries->len; i++) {
        const contender *c = contender_at(t, i);
        if (contender_has(c, STATUS_PRUNED) && (!best || c->latest.bound_s <= contender_time(&best->contender))) {
            run_entry(entry_at(t, i), TO_RANK, cutoff_behind(best));
            any = true;
        }
    }
    return any;
}

/* Starts the trials that the track's conclusion still lacks. False if it lacks none. */
static bool settle(const track *t)
{
    entry *best = fastest(t);
    return (best && (start_check(best) || start_confirmation(t, best))) || revive_pruned(t, best);
}

static bool take_in_stragglers(const track *t)
{
    bool any = false;
    for (guint i = 0; i < t->entries->len; i++) {
        any |= entry_at(t, i)->straggles;
        entry_at(t, i)->straggles = false;
    }
    return any;
}

/* Only the library's first wave needs nothing from the cost model. */
static bool may_go_on(const track *t)
{
    const point *p = t->point;
    return t->running == 0 && !t->settled && (p->has_shortlist || (t == &p->library && t->next_wave == FIRST_WAVE));
}

static void advance(track *t)
{
    while (may_go_on(t)) {
        if (t->next_wave < WAVE_COUNT)
            start_wave(t);
        else if (settle(t))
            continue;
        else if (t->stragglers_running > 0)
            return;
        else
            t->settled = !take_in_stragglers(t);
    }
}

static void add_entry(point *p, const candidate *added)
{
    const builtin_set *builtins = p->bed->backend->builtins_of(trial_collective(p->trial));
    entry *e = g_new0(entry, 1);
    e->contender = (contender){*added, builtin_find(builtins, added->name), .latest = measurement_begin()};
    if (p->bed->backend->is_real)
        e->contender.candidate.wave = FIRST_WAVE;
    e->track = e->contender.builtin ? &p->library : &p->own;
    e->straggles = e->contender.builtin && e->contender.builtin->traits & STRAGGLER;
    g_ptr_array_add(e->track->entries, e);
}

static void entry_free(void *item)
{
    measurement_clear(&((entry *)item)->contender.latest);
    g_free(item);
}

static void take_shortlist(FILE *answer, const char *cause, void *user)
{
    point *p = user;
    if (!answer) {
        p->model_failure = g_strdup(cause);
        return;
    }
    shortlist found = shortlist_read(answer);
    for (guint i = 0; i < found.candidates->len; i++) {
        const candidate *each = &g_array_index(found.candidates, candidate, i);
        contender *known = find_contender(&p->library, each->name);
        if (known)
            known->candidate.bound_s = each->bound_s;
        else if (kind_of_name(each->name) == LIBCOLL)
            add_entry(p, each);
    }
    g_array_unref(found.candidates);
    p->floor_s = p->bed->backend->is_real ? 0 : found.floor_s;
    p->has_shortlist = true;
    advance(&p->own);
    advance(&p->library);
}

point *point_start(testbed *bed, int64_t bytes)
{
    point *p = g_new0(point, 1);
    *p = (point){.bed = bed,
                 .trial = testbed_trial(bed, bytes),
                 .library = {p, g_ptr_array_new_with_free_func(entry_free)},
                 .own = {p, g_ptr_array_new_with_free_func(entry_free)}};
    g_autofree trial *unhurried = trial_copy(p->trial);
    unhurried->timeout_s = 0; /* the search stops by its own count of work */
    bed->backend->ask_model(bed->backend, unhurried, bytes, shortlist_write, bed->study, take_shortlist, p);
    g_autoptr(GArray) given = candidates_given(bed->study, bed->backend->builtins_of(trial_collective(p->trial)));
    for (guint i = 0; i < given->len; i++)
        add_entry(p, &g_array_index(given, candidate, i));
    advance(&p->library);
    return p;
}

void point_free(point *p)
{
    g_ptr_array_unref(p->library.entries);
    g_ptr_array_unref(p->own.entries);
    g_free(p->model_failure);
    free(p->trial);
    g_free(p);
}

static int count_measured(const track *t)
{
    int count = 0;
    for (guint i = 0; i < t->entries->len; i++)
        count += contender_at(t, i)->measured;
    return count;
}

double point_progress(const point *p)
{
    if (p->model_failure || (p->library.settled && p->own.settled))
        return 1;
    double expected = p->library.entries->len + p->own.entries->len + (p->has_shortlist ? 1 : USUAL_SHORTLIST);
    return (count_measured(&p->library) + count_measured(&p->own)) / expected;
}

static void add_rows(const track *t, result_list *rows)
{
    const point *p = t->point;
    for (guint i = 0; i < t->entries->len; i++) {
        const contender *c = contender_at(t, i), *source = c->measured ? c : twin_of(t, c);
        result *row = testbed_result(p->bed, p->trial, c->candidate.name, &source->latest);
        if (p->floor_s > 0)
            row->floor_s = round_to_ns(p->floor_s);
        g_ptr_array_add(rows, row);
    }
}

result_list *point_rows(const point *p, GError **error)
{
    if (p->model_failure) {
        failure(error, "cannot model the machine: %s", p->model_failure);
        return NULL;
    }
    result_list *rows = result_list_new();
    add_rows(&p->library, rows);
    add_rows(&p->own, rows);
    result_list_sort(rows);
    return rows;
}
