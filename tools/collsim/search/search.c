#include "search/search.h"

#include "model/bound.h"
#include "model/estimate.h"
#include "search/sketch.h"

#include <math.h>

enum {
    LEAST_BUDGET = 2500000, /* for each of seeding, exploring and refining: under a second */
    BUDGET_A_RANK = 3000,
    MOST_BUDGET = 30000000,
    FRUITLESS_EXPLORATIONS = 8,
    REFINED_PLANS = 3,
    LEAST_PIECE_BYTES = 2048,
    AFFORDABLE_MESSAGES = 250000, /* a schedule with so many is simulated in seconds */
    AFFORDABLE_MESSAGES_A_RANK = 40,
};
static const double FAR_BEHIND = 1.6, PROMISING = 1.3;

/* On so many ranks, a candidate that takes so long to simulate must gain so much. */
enum { PATIENCE_RANKS = 256, PATIENCE_S = 7 };
static const double HANDICAP_AT_PATIENCE = 0.08;

/* Copies inside a rank are free in simulation, but not on a machine. A candidate that would do nothing else must gain
 * the first share to lead the search. One that copies clearly more than the leader must gain the last to be simulated.
 */
static const double HANDICAP_OF_COPYING = 0.1, CLEARLY_MORE_COPYING = 0.1, GAIN_FOR_COPYING = 0.01;

/* The cost model is within a few percent, so simulation decides among the few best that are that close. */
enum { MOST_FINALISTS = 5 };
static const double CLOSE = 1.06, FINALISTS_EFFORT_S = 2.5;

int64_t search_affordable_messages(const search *s)
{
    return AFFORDABLE_MESSAGES + AFFORDABLE_MESSAGES_A_RANK * (int64_t)s->net->layout->ranks;
}

/* A proposal with more is not worth building: it is slow to simulate, or stands no chance against the best. */
static int64_t message_limit(const search *s)
{
    int64_t affordable = search_affordable_messages(s);
    int64_t useful =
        bound_messages_within(s->net, FAR_BEHIND * s->best + (s->skewed ? trial_mean_last_arrival(s->skewed) : 0));
    return useful > 0 ? MIN(useful, affordable) : affordable;
}

/* Of two that are about as fast, the simpler one is quicker to simulate and safer on a real network. The handicap grows
 * gently up to the limit of patience, and steeply past it. */
static double handicap(double effort_s, int ranks)
{
    double burden = effort_s / (PATIENCE_S * sqrt(fmax(1, (double)ranks / PATIENCE_RANKS)));
    return HANDICAP_AT_PATIENCE * (burden + pow(burden, 4)) / 2;
}

/* Of the rank that copies most, at the rate of arithmetic. */
static double time_of_copies(const search *s, const schedule *steps)
{
    int64_t most = 0;
    for (const rank_steps *own = steps->ranks; own < steps->ranks + steps->rank_count; own++) {
        int64_t units = 0;
        for (int i = 0; i < own->steps.count; i++)
            units += own->steps.at[i].kind == COPY ? own->steps.at[i].count : 0;
        most = MAX(most, units);
    }
    return costs_of_reduction(s->net->costs, (double)most * s->call.unit);
}

static void rate(search *s, proposal *p)
{
    const layout *where = s->net->layout;
    double limit = FAR_BEHIND * s->best;
    int64_t most = message_limit(s);
    schedule *steps = choice_schedule(&p->chosen, where, s->call, ALL_RANKS, most);
    s->work += where->ranks + (steps ? steps->runs.count : most / 2);
    estimate guess = !steps      ? (estimate){INFINITY, 0, 0}
                     : s->skewed ? estimate_with_arrivals(s->net, steps, s->skewed, limit)
                                 : estimate_schedule(s->net, steps, limit);
    s->work += guess.work;
    p->effort = guess.effort * (s->skewed ? trial_draws(s->skewed) : 1);
    p->time = guess.time;
    double copies = steps ? time_of_copies(s, steps) : 0;
    p->copying = copies > 0 ? copies / (copies + guess.time) : 0;
    p->score = guess.time * (1 + handicap(guess.effort, where->ranks) + HANDICAP_OF_COPYING * p->copying);
    s->best = fmin(s->best, p->score);
    schedule_free(steps);
}

bool search_may_cut(const search *s, int64_t segments)
{
    enum { LEAST_BYTES_FOR_EACH_SEGMENT = 32 };
    double blocks = has_block_per_rank(s->call.collective) ? s->call.ranks : 1;
    double piece = blocks * s->call.count * s->call.unit / segments;
    return segments <= COARSE_SEGMENTS || piece >= (double)LEAST_BYTES_FOR_EACH_SEGMENT * segments;
}

double search_try(search *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    proposal next = {.sequence = (int)s->proposals->len};
    reason why;
    if (!choice_parse(s->call.collective, name, &next.chosen, &why) ||
        !(s->families >> (next.chosen.algorithm - s->call.collective->algorithms) & 1) ||
        !search_may_cut(s, choice_value(&next.chosen, "segments", 1)) ||
        !choice_serves(&next.chosen, s->net->layout, s->call, &why))
        return INFINITY;
    choice_name(&next.chosen, next.name);
    proposal *known = g_hash_table_lookup(s->by_name, next.name);
    if (!known && (s->work <= s->budget || !isfinite(s->best))) {
        rate(s, known = g_memdup2(&next, sizeof next));
        g_hash_table_insert(s->by_name, known->name, known);
        g_ptr_array_add(s->proposals, known);
    }
    return known ? known->score : INFINITY;
}

double search_vary(search *s, const choice *around, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char name[MAX_NAME_LENGTH];
    choice_name(around, name);
    return search_try(s, "%s:%s=%s", name, key, value);
}

double search_least_piece(const search *s)
{
    const layout *where = s->net->layout;
    link_figures path = layout_path(where, where->order[0], where->order[where->ranks - 1]);
    double overhead = where->figures.send_overhead + where->figures.receive_overhead;
    return isinf(path.bandwidth) ? INFINITY : fmax(LEAST_PIECE_BYTES, overhead * path.bandwidth);
}

static int by_score(const void *left, const void *right)
{
    const proposal *a = *(proposal *const *)left, *b = *(proposal *const *)right;
    return a->score != b->score ? COMPARE(a->score, b->score) : COMPARE(a->sequence, b->sequence);
}

/* Of one family, or with NULL of all. */
static proposal *best_of(const search *s, const algorithm *family, bool unexplored)
{
    proposal *best = NULL;
    for (guint i = 0; i < s->proposals->len; i++) {
        proposal *each = s->proposals->pdata[i];
        bool counts = (!family || each->chosen.algorithm == family) && !(unexplored && each->explored);
        if (counts && isfinite(each->score) && (!best || each->score < best->score))
            best = each;
    }
    return best;
}

static const search_family *row_of(const search *s, const proposal *p)
{
    static const search_family plain = {0};
    for (const search_family *row = s->rows; row && row->name; row++)
        if (g_str_equal(row->name, p->chosen.algorithm->name))
            return row;
    return &plain;
}

static void seed(search *s, int64_t share)
{
    for (const search_family *row = s->rows; row && row->name; row++) {
        s->family = row->name;
        s->budget = s->work + share / 2;
        if (row->seeds)
            row->seeds(s);
        else
            search_try(s, "%s", row->name);
    }
}

static void try_neighbours(search *s, proposal *around)
{
    const search_family *row = row_of(s, around);
    around->explored = true;
    (row->neighbours ? row->neighbours : s->usual_neighbours)(s, &around->chosen);
}

/* Otherwise the near twins of one good seed would take all the budget from a family that has more to gain. */
static void climb_each_family(search *s, int64_t share)
{
    for (const algorithm *family = s->call.collective->algorithms; family->name; family++) {
        s->budget = s->work + share / 2;
        for (proposal *best;
             (best = best_of(s, family, false)) && !best->explored && best->score < PROMISING * s->best;)
            try_neighbours(s, best);
    }
}

static void explore(search *s, int64_t share)
{
    s->budget = s->work + share;
    proposal *next;
    for (int fruitless = 0;
         fruitless < FRUITLESS_EXPLORATIONS && s->work < s->budget && (next = best_of(s, NULL, true));) {
        double before = s->best;
        try_neighbours(s, next);
        fruitless = s->best < LEAST_GAIN * before ? 0 : fruitless + 1;
    }
}

/* False if none of the best plans has any use for more segments. */
static bool refine(search *s, int64_t share)
{
    g_ptr_array_sort(s->proposals, by_score);
    s->most_segments = G_MAXINT;
    s->budget = s->work + share;
    bool any = false;
    for (guint i = 0, count = s->proposals->len, refined = 0; i < count && refined < REFINED_PLANS; i++) {
        const proposal *each = s->proposals->pdata[i];
        const search_family *row = row_of(s, each);
        if (!row->refine || !isfinite(each->score))
            continue;
        any |= row->refine(s, &each->chosen);
        refined++;
    }
    return any;
}

static search search_begin(fabric *net, call_shape call, const trial *skewed, const search_family *rows,
                           neighbour_function *usual_neighbours, uint64_t families)
{
    return (search){.rows = rows,
                    .usual_neighbours = usual_neighbours,
                    .net = net,
                    .call = call,
                    .skewed = skewed,
                    .families = families,
                    .proposals = g_ptr_array_new_with_free_func(g_free),
                    .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                    .best = INFINITY,
                    .most_segments = COARSE_SEGMENTS,
                    .sketch = sketch_new(net, call)};
}

static GPtrArray *search_end(search *s)
{
    sketch_free(s->sketch);
    g_hash_table_unref(s->by_name);
    g_ptr_array_sort(s->proposals, by_score);
    return s->proposals;
}

static int64_t share_of_work(const fabric *net)
{
    return CLAMP((int64_t)net->layout->ranks * BUDGET_A_RANK, LEAST_BUDGET, MOST_BUDGET);
}

GPtrArray *search_run(fabric *net, call_shape call, const trial *skewed, const search_family *rows,
                      neighbour_function *usual_neighbours, uint64_t families)
{
    int64_t share = share_of_work(net);
    search s = search_begin(net, call, skewed, rows, usual_neighbours, families);
    seed(&s, share);
    climb_each_family(&s, share);
    explore(&s, share / 2);
    if (refine(&s, share))
        explore(&s, share);
    return search_end(&s);
}

GPtrArray *search_from(fabric *net, call_shape call, const search_family *rows, neighbour_function *usual_neighbours,
                       const char *const *starts)
{
    enum { TIMES_SHORTER = 12 };
    search s = search_begin(net, call, NULL, rows, usual_neighbours, 0);
    s.most_segments = G_MAXINT;
    s.budget = share_of_work(net) / TIMES_SHORTER;
    for (const char *const *name = starts; *name; name++) {
        choice start;
        reason why;
        if (choice_parse(call.collective, *name, &start, &why))
            s.families |= (uint64_t)1 << (start.algorithm - call.collective->algorithms);
        search_try(&s, "%s", *name);
    }
    seed(&s, share_of_work(net) / TIMES_SHORTER);
    climb_each_family(&s, share_of_work(net) / TIMES_SHORTER);
    return search_end(&s);
}

static bool copies_in_vain(const proposal *each, const proposal *best)
{
    return each->copying > best->copying + CLEARLY_MORE_COPYING && each->time > (1 - GAIN_FOR_COPYING) * best->time;
}

/* Such a twin most likely has the same steps under another name. */
static bool has_twin(const GPtrArray *ranking, guint among, const proposal *each)
{
    for (guint i = 0; i < among; i++) {
        const proposal *other = ranking->pdata[i];
        if (other->chosen.algorithm == each->chosen.algorithm && other->time == each->time)
            return true;
    }
    return false;
}

guint search_finalists(GPtrArray *ranking)
{
    double effort = 0;
    guint count = 0;
    for (guint i = 0; i < ranking->len && count < MOST_FINALISTS; i++) {
        proposal *each = ranking->pdata[i];
        const proposal *best = ranking->pdata[0];
        bool is_close = each->score <= CLOSE * best->score || each->time < best->time * (1 - GAIN_FOR_COPYING);
        if (i > 0 && (!is_close || copies_in_vain(each, best) || has_twin(ranking, count, each) ||
                      effort + each->effort > FINALISTS_EFFORT_S))
            continue;
        effort += each->effort;
        g_ptr_array_insert(ranking, (int)count++, g_ptr_array_steal_index(ranking, i));
    }
    return count;
}
