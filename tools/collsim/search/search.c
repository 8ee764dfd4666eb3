#include "search/search.h"

#include "model/bound.h"
#include "model/estimate.h"
#include "topology/grouping.h"

#include <math.h>

enum {
    LEAST_BUDGET = 2500000, /* for each of seeding, exploring and refining: under a second */
    BUDGET_A_RANK = 3000,
    MOST_BUDGET = 30000000,
    FRUITLESS_EXPLORATIONS = 8,
    REFINED_PLANS = 6,
    AFFORDABLE_MESSAGES = 250000, /* a schedule with so many is simulated in seconds */
    AFFORDABLE_MESSAGES_A_RANK = 40,
};
static const double FAR_BEHIND = 1.6, LEAST_GAIN = 0.999;

/* On so many ranks, a candidate that takes so long to simulate must gain so much. */
enum { PATIENCE_RANKS = 256, PATIENCE_S = 7 };
static const double HANDICAP_AT_PATIENCE = 0.08;

/* The cost model is within a few percent, so simulation decides among the few best that are that close. */
enum { MOST_FINALISTS = 5 };
static const double CLOSE = 1.06, FINALISTS_EFFORT_S = 2.5;

int64_t search_message_limit(const search *s)
{
    int64_t affordable = AFFORDABLE_MESSAGES + AFFORDABLE_MESSAGES_A_RANK * (int64_t)s->net->layout->ranks;
    int64_t useful = bound_messages_within(s->net, FAR_BEHIND * s->best);
    return useful > 0 ? MIN(useful, affordable) : affordable;
}

/* Of two that are about as fast, the simpler one is quicker to simulate and safer on a real network. The handicap grows
 * gently up to the limit of patience, and steeply past it. */
static double handicap(double effort_s, int ranks)
{
    double burden = effort_s / (PATIENCE_S * sqrt(fmax(1, (double)ranks / PATIENCE_RANKS)));
    return HANDICAP_AT_PATIENCE * (burden + pow(burden, 4)) / 2;
}

static void rate(search *s, proposal *p)
{
    const layout *where = s->net->layout;
    double limit = FAR_BEHIND * s->best;
    int64_t most = search_message_limit(s);
    schedule *steps = choice_schedule(&p->chosen, where, s->call, ALL_RANKS, most);
    s->work += where->ranks + (steps ? 0 : most / 2);
    estimate guess = steps ? estimate_schedule(s->net, steps, limit) : (estimate){INFINITY, 0, 0};
    s->work += guess.work;
    p->effort = guess.effort;
    p->score = guess.time * (1 + handicap(guess.effort, where->ranks));
    s->best = fmin(s->best, p->score);
    schedule_free(steps);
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

void even_radixes(int size, int stages, int *radixes)
{
    for (int i = 0; i < stages; i++) {
        int ideal = GREATER(2, (int)ceil(pow(size, 1.0 / (stages - i)) - 1e-9)), radix = ideal;
        /* A divisor close by keeps the groups equal. */
        for (int near = ideal + ideal / 2; near >= 2 && near > ideal / 2; near--)
            if (size % near == 0 && (size % radix != 0 || abs(near - ideal) <= abs(radix - ideal)))
                radix = near;
        radixes[i] = radix;
        size = divide_up(size, radix);
    }
}

int level_widths(const layout *where, bool rank_order, int widths[MAX_LIST_LENGTH])
{
    lineup row = lineup_new(where, 0, rank_order);
    grouping groups = grouping_first(&row);
    int count = 0;
    while (groups.count > 1 && count < MAX_LIST_LENGTH) {
        grouping merged = grouping_merge(&row, &groups, WHOLE_LEVEL);
        widths[count++] = grouping_longest_run(&row, &groups, merged.level);
        grouping_free(&groups);
        groups = merged;
    }
    grouping_free(&groups);
    lineup_free(&row);
    return count;
}

/* Segment counts stay powers of two, so that none is fitted to a model's lucky sizes. */
static void number_neighbours(search *s, const choice *around)
{
    const parameter *kinds = around->algorithm->parameters;
    const double factors[] = {2, 0.5, 1.25, 0.8, 1.05, 0.95};
    for (int which = 0; which < MAX_PARAMETERS && kinds[which].name; which++)
        for (int i = 0; i < (g_str_has_prefix(kinds[which].name, "segment") ? 2 : COUNT_OF(factors)); i++) {
            choice near = *around;
            double value = (double)choice_number(around, which) * factors[i];
            snprintf(near.arguments[which].text, MAX_VALUE_LENGTH, "%.0f", factors[i] > 1 ? ceil(value) : floor(value));
            char name[MAX_NAME_LENGTH];
            choice_name(&near, name);
            search_try(s, "%s", name);
        }
}

static int by_score(const void *left, const void *right)
{
    const proposal *a = *(proposal *const *)left, *b = *(proposal *const *)right;
    return a->score != b->score ? COMPARE(a->score, b->score) : COMPARE(a->sequence, b->sequence);
}

static proposal *best_unexplored(const search *s)
{
    proposal *best = NULL;
    for (guint i = 0; i < s->proposals->len; i++) {
        proposal *each = s->proposals->pdata[i];
        if (!each->explored && isfinite(each->score) && (!best || each->score < best->score))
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

static void seed(search *s)
{
    for (const search_family *row = s->rows; row && row->name; row++)
        if (row->seeds)
            row->seeds(s);
        else
            search_try(s, "%s", row->name);
}

static void explore(search *s)
{
    proposal *next;
    for (int fruitless = 0; fruitless < FRUITLESS_EXPLORATIONS && s->work < s->budget && (next = best_unexplored(s));) {
        double before = s->best;
        next->explored = true;
        const search_family *row = row_of(s, next);
        (row->neighbours ? row->neighbours : number_neighbours)(s, &next->chosen);
        fruitless = s->best < LEAST_GAIN * before ? 0 : fruitless + 1;
    }
}

/* False if none of the best plans has as many segments as were allowed. */
static bool refine(search *s)
{
    g_ptr_array_sort(s->proposals, by_score);
    s->most_segments = G_MAXINT;
    bool any = false;
    for (guint i = 0, count = MIN(s->proposals->len, REFINED_PLANS); i < count; i++) {
        const proposal *each = s->proposals->pdata[i];
        const search_family *row = row_of(s, each);
        any |= row->refine && row->refine(s, &each->chosen);
    }
    return any;
}

GPtrArray *search_run(fabric *net, call_shape call, const search_family *rows, uint64_t families)
{
    int64_t share = CLAMP((int64_t)net->layout->ranks * BUDGET_A_RANK, LEAST_BUDGET, MOST_BUDGET);
    search s = {.rows = rows,
                .net = net,
                .call = call,
                .families = families,
                .proposals = g_ptr_array_new_with_free_func(g_free),
                .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                .best = INFINITY,
                .most_segments = COARSE_SEGMENTS,
                .budget = share};
    seed(&s);
    s.budget = s.work + share;
    explore(&s);
    s.budget = s.work + share;
    if (refine(&s))
        explore(&s);
    g_hash_table_unref(s.by_name);
    g_ptr_array_sort(s.proposals, by_score);
    return s.proposals;
}

guint search_finalists(const GPtrArray *ranking)
{
    double effort = 0;
    guint count = 0;
    for (; count < MIN(ranking->len, MOST_FINALISTS); count++) {
        const proposal *each = ranking->pdata[count], *best = ranking->pdata[0];
        effort += each->effort;
        if (count > 0 && (!(each->score <= CLOSE * best->score) || effort > FINALISTS_EFFORT_S))
            break;
    }
    return count;
}
