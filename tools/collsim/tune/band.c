#include "tune/band.h"

#include <math.h>

/* A rule reaches twice as far as the size that it was tuned at, and to 0 from a size that is all latency. */
enum { REACH = 2, ALL_LATENCY_BYTES = 64 };
enum { MOST_CANDIDATES = 32, MOST_TESTED = 12, FEW_CANDIDATES = 8, NEAR_SIZES = REACH * REACH };

/* A contest's remoteness from a band is one for each class of ranks between them, and OTHER_SIZE more at another size.
 * Past the next class it is above NEAR, and counts only if nearer ones have few winners. */
enum { OTHER_SIZE = 2, NEAR = 1 + OTHER_SIZE, MOST_REMOTE = 32 };

/* A rule must win by so much, and by so many standard errors. */
static const double LEAST_GAIN = 1.05, WINNING_ERRORS = 2.5;
/* No test may lose by more. */
static const double TOLERATED_LOSS = 0.97;
static const double TIE = 0.999; /* a gain of 1, but for rounding */

static int by_bytes(const void *a, const void *b)
{
    return COMPARE((*(contest *const *)a)->bytes, (*(contest *const *)b)->bytes);
}

static void set_ranges(band *first, band *end)
{
    for (band *b = first; b < end; b++) {
        b->from = b->bytes <= ALL_LATENCY_BYTES ? 0 : b->bytes / REACH;
        b->end = MAX(b->bytes * REACH, ALL_LATENCY_BYTES) + 1;
        band *before = b > first ? b - 1 : NULL;
        if (before && before->end > b->from) /* they meet halfway, on a logarithmic scale */
            b->from = before->end = (int64_t)sqrt((double)before->bytes * b->bytes) + 1;
    }
}

static bool has_one_rule(const collective *c) { return !collective_size_is_known(c) || c->counts == NO_DATA; }

void bands_add(band_list *bands, const contest_list *contests)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)contests, NULL, NULL);
    g_ptr_array_sort(sorted, by_bytes);
    int first = bands->count;
    for (guint i = 0; i < sorted->len; i++) {
        contest *c = contest_at(sorted, i);
        if (i == 0 || (c->bytes != contest_at(sorted, i - 1)->bytes && !has_one_rule(c->collective)))
            APPEND(*bands) = (band){c->collective, class_of(c->where), c->bytes, 0, INT64_MAX};
        APPEND(bands->at[bands->count - 1].tests) = (band_test){c};
    }
    if (sorted->len > 0 && !has_one_rule(contest_at(sorted, 0)->collective))
        set_ranges(bands->at + first, bands->at + bands->count);
}

void band_list_free(band_list *bands)
{
    for (int i = 0; i < bands->count; i++) {
        free(bands->at[i].candidates.at);
        free(bands->at[i].tests.at);
    }
    free(bands->at);
}

static void add_candidate(const site *s, band *b, const contest *c, const char *name)
{
    if (!name || b->candidates.count == MOST_CANDIDATES)
        return;
    layout *where = site_layout(s, c->where);
    rule_candidate added = rule_candidate_new(c->collective, name, where);
    layout_free(where);
    for (int i = 0; i < b->candidates.count; i++)
        if (same_candidate(&b->candidates.at[i], &added))
            return;
    APPEND(b->candidates) = added;
}

static const contest *weightiest(const band *b)
{
    const contest *found = b->tests.at[0].contest;
    for (const band_test *t = b->tests.at; t < b->tests.at + b->tests.count; t++)
        if (t->contest->weight >= found->weight && t->contest->where == found->where)
            found = t->contest;
    return found;
}

void band_take_leader(const site *s, band *b)
{
    const contest *decisive = weightiest(b);
    add_candidate(s, b, decisive, contest_leader(decisive));
    for (int i = 0; i < b->tests.count; i++)
        b->tests.at[i].pick = contest_leader(decisive);
}

/* The best of those without parameters, which libraries have too. With it at hand, a rule seldom loses to them. */
static const char *plain_leader(const contest *c)
{
    const entry *best = NULL;
    for (const entry *e = c->entries.at; e < c->entries.at + c->entries.count; e++)
        if (!strchr(e->name, ':') && kind_of_name(e->name) == LIBCOLL && (!best || e->estimated_s < best->estimated_s))
            best = e;
    return best ? best->name : NULL;
}

/* 0 for the band's own contests, more for those of other sizes and rank counts, and -1 if it has nothing to offer. The
 * model may rate a candidate better than the machine does, so a raced band takes only what won a race at its size. */
static int remoteness(const band *b, const contest *c)
{
    shape_class of = class_of(c->where);
    int classes = abs((int)g_bit_storage(of.most) - (int)g_bit_storage(b->of.most));
    bool is_near = MAX(c->bytes, b->bytes) <= NEAR_SIZES * MIN(c->bytes, b->bytes);
    bool is_raced = b->tests.at[0].contest->on_machine;
    if (c->collective != b->collective || of.on_one_host != b->of.on_one_host || !is_near ||
        (is_raced && (c->bytes != b->bytes || !c->on_machine)))
        return -1;
    return (classes > 1 ? NEAR + classes : classes) + (c->bytes != b->bytes ? OTHER_SIZE : 0);
}

static void pool(const site *s, band *b, const contest_list *all, const allocation *left_out)
{
    int enough = b->tests.at[0].contest->on_machine ? 1 : FEW_CANDIDATES;
    b->candidates.count = 0;
    for (int distance = 0; distance <= (b->candidates.count >= enough ? NEAR : MOST_REMOTE); distance++)
        for (guint i = 0; i < all->len; i++) {
            const contest *c = contest_at(all, i);
            if (c->where == left_out || remoteness(b, c) != distance)
                continue;
            add_candidate(s, b, c, contest_leader(c));
            if (!c->on_machine && distance <= 1)
                add_candidate(s, b, c, plain_leader(c));
        }
}

/* Rating takes long in one process, so a test has only the nearest candidates. */
static const char *pick_for(const site *s, const band *b, const contest *c)
{
    if (b->candidates.count == 0)
        return NULL;
    layout *where = site_layout(s, c->where);
    rating_request request = {b->collective, b->candidates.at, MIN(b->candidates.count, MOST_TESTED), c->bytes,
                              where,         &s->prices};
    choice picked = rating_choose_alone(&request);
    char name[MAX_NAME_LENGTH];
    choice_name(&picked, name);
    layout_free(where);
    return g_intern_string(name);
}

void band_pool_leaders(const site *s, band *b, const contest_list *all)
{
    /* Without a size there is nothing to rate them on. */
    bool can_rate = collective_size_is_known(b->collective);
    if (!can_rate)
        band_take_leader(s, b);
    for (band_test *t = b->tests.at; t < b->tests.at + b->tests.count; t++) {
        if (can_rate)
            pool(s, b, all, b->tests.count > 1 ? t->contest->where : NULL);
        t->pick = pick_for(s, b, t->contest);
    }
    if (can_rate)
        pool(s, b, all, NULL);
}

void band_enter_tests(const band *b)
{
    for (const band_test *t = b->tests.at; t < b->tests.at + b->tests.count; t++)
        if (t->pick) {
            contest_enter(t->contest, t->pick);
            contest_enter(t->contest, LIBRARY_ALGORITHM);
        }
}

double band_gain(const band *b)
{
    double logs = 0;
    for (int i = 0; i < b->tests.count; i++)
        logs += log(b->tests.at[i].measured.times);
    return exp(logs / b->tests.count);
}

void band_judge(const site *s, band *b)
{
    double variance = 0;
    bool never_loses = true;
    for (band_test *t = b->tests.at; t < b->tests.at + b->tests.count; t++) {
        t->measured = t->pick ? contest_gain(t->contest, t->pick) : (gain){0};
        never_loses &= t->measured.times >= TOLERATED_LOSS;
        variance += t->measured.error * t->measured.error;
    }
    /* A library that is not named may well be worse than the one that was simulated in its place. */
    bool knows_library = s->request->mpi || s->measured;
    double noise = exp(WINNING_ERRORS * sqrt(variance) / b->tests.count);
    double least = knows_library ? fmax(LEAST_GAIN, noise) : TIE;
    b->replaces_library = never_loses && band_gain(b) >= least;
}

const band *bands_find(const band_list *bands, const collective *which, shape_class of, int64_t bytes)
{
    for (const band *b = bands->at; b < bands->at + bands->count; b++)
        if (b->collective == which && same_class(b->of, of) && bytes >= b->from && bytes < b->end)
            return b;
    return NULL;
}
