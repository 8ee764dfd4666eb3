#include "search/strategy.h"

#include "search/sketch.h"

#include <math.h>

/* Each of the search's phases gets a share of work, or a part of one. The least takes a quarter of a second. */
enum { LEAST_SHARE = 1400000, SHARE_A_RANK = 4000, MOST_SHARE = 20000000 };

/* The search gives up after so many ratings without progress. */
enum { PATIENCE = 150 };

/* Beside the best score: of a seed whose family climbs, and of a step that is worth taking. */
static const double PROMISING = 1.3, WITHIN_REACH = 1.2;

typedef enum { ANY, UNEXPLORED, PROJECTED } proposal_filter;

/* Of one family, or with NULL of all. Once the search rates in full, projections count only if they are asked for. */
static proposal *best_of(const search *s, const algorithm *family, proposal_filter filter)
{
    proposal *best = NULL;
    for (guint i = 0; i < s->proposals->len; i++) {
        proposal *each = s->proposals->pdata[i];
        bool counts = (!family || each->chosen.algorithm == family) && !(filter == UNEXPLORED && each->explored) &&
                      (s->projects || each->projected == (filter == PROJECTED));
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

typedef enum { FULL_SEARCH, SHORT_SEARCH } search_kind;

static void seed(search *s, int64_t share, search_kind kind)
{
    for (const search_family *row = s->rows; row && row->name; row++) {
        s->family = row->name;
        bool is_unlimited = row->rates_all_seeds && kind == FULL_SEARCH;
        s->budget = is_unlimited ? INT64_MAX : s->work + (row == s->rows ? share : share / 2);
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

/* Takes the step that promises most, in one family or with NULL in any. False if none promises `bar` or less. */
static bool step_forward(search *s, const algorithm *family, double bar)
{
    proposal *unexplored = best_of(s, family, UNEXPLORED);
    offer *offered = offers_best(&s->offers, family, NULL);
    double promise = offered ? offer_promise(offered) : INFINITY;
    if (offered && promise <= bar && (!unexplored || promise < unexplored->score)) {
        offers_settle(&s->offers, offered, search_try(s, "%s", offered->name));
        return true;
    }
    if (!unexplored || unexplored->score > bar)
        return false;
    try_neighbours(s, unexplored);
    return true;
}

/* Otherwise the near twins of one good seed would take all the budget from a family that has more to gain. */
static void climb_each_family(search *s, int64_t share)
{
    double bar = PROMISING * s->best;
    for (const algorithm *family = s->call.collective->algorithms; family->name; family++) {
        s->budget = s->work + share / 2;
        const proposal *best = best_of(s, family, ANY);
        while (best && best->score < bar && s->work < s->budget && step_forward(s, family, best->score))
            best = best_of(s, family, ANY);
    }
}

static void explore(search *s, int64_t share)
{
    s->budget = s->work + share;
    guint rated_at_progress = s->proposals->len;
    for (double before = s->best; s->work < s->budget && s->proposals->len < rated_at_progress + PATIENCE &&
                                  step_forward(s, NULL, WITHIN_REACH * s->best);)
        if (s->best < LEAST_GAIN * before) {
            before = s->best;
            rated_at_progress = s->proposals->len;
        }
}

/* Promises often mislead, so in the end the winner meets all its neighbours. */
static void polish(search *s, int64_t share)
{
    s->budget = s->work + share;
    for (proposal *best; s->work < s->budget && (best = best_of(s, NULL, ANY));) {
        offer *offered = offers_best(&s->offers, NULL, best);
        if (!best->explored)
            try_neighbours(s, best);
        else if (offered)
            offers_settle(&s->offers, offered, search_try(s, "%s", offered->name));
        else
            return;
    }
}

static double messages_a_segment(const proposal *p)
{
    return (double)p->messages / (double)choice_value(&p->chosen, "segments", 1);
}

/* Where one projection has promised too much, those that are like it do too. Another kind then gets its turn. */
static void discount_the_like(const search *s, const proposal *tested, double error)
{
    const double ALIKE = 1.3;
    for (guint i = 0; i < s->proposals->len; i++) {
        proposal *each = s->proposals->pdata[i];
        double ratio = messages_a_segment(each) / messages_a_segment(tested);
        if (each->projected && each->chosen.algorithm == tested->chosen.algorithm && ratio < ALIKE && 1 / ratio < ALIKE)
            each->score *= CLAMP(error, 1, FAR_BEHIND);
    }
}

/* Rates the best projections in full, while they promise to win. False if none does. */
static bool test_projections(search *s, int64_t share)
{
    s->projects = false;
    const proposal *best = best_of(s, NULL, ANY);
    s->best = best ? best->score : INFINITY;
    s->budget = s->work + share;
    bool any = false;
    for (proposal *next; (s->work < s->budget || !isfinite(s->best)) && (next = best_of(s, NULL, PROJECTED)) &&
                         next->score < s->best;) {
        double promised = next->score;
        search_rate(s, next);
        discount_the_like(s, next, next->score / promised);
        any = true;
    }
    offers_drop_projected(&s->offers);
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
                    .offers = offers_new(),
                    .best = INFINITY,
                    .projects = true,
                    .sketch = sketch_new(net, call)};
}

static int count_rare_settings(const proposal *p)
{
    int count = 0;
    const parameter *kinds = p->chosen.algorithm->parameters;
    for (int i = 0; i < MAX_PARAMETERS && kinds[i].name; i++)
        count += kinds[i].rarely_set && !g_str_equal(p->chosen.arguments[i].text, kinds[i].fallback);
    return count;
}

static int by_score(const void *left, const void *right)
{
    const proposal *a = *(proposal *const *)left, *b = *(proposal *const *)right;
    bool a_is_sure = !a->projected && isfinite(a->score), b_is_sure = !b->projected && isfinite(b->score);
    if (a_is_sure != b_is_sure)
        return COMPARE(b_is_sure, a_is_sure);
    if (a->score != b->score)
        return COMPARE(a->score, b->score);
    /* Of twins, the one without idle settings is the easier to read. */
    int plainer = COMPARE(count_rare_settings(a), count_rare_settings(b));
    return plainer ? plainer : COMPARE(a->sequence, b->sequence);
}

static GPtrArray *search_end(search *s)
{
    sketch_free(s->sketch);
    g_hash_table_unref(s->by_name);
    offers_free(&s->offers);
    g_ptr_array_sort(s->proposals, by_score);
    return s->proposals;
}

/* A schedule in which all ranks have a block for each rank takes several times the work to build. One that spreads from
 * a root, or to it, has twice the families to search, and a time that jumps about more from one plan to the next. */
static int64_t share_of_work(call_shape call)
{
    enum { TIMES_FOR_ALL_BLOCKS = 3, TIMES_FOR_A_ROOT = 2 };
    /* Data too short to cut leaves few plans, and the sketch judges them well. */
    enum { UNCUT_BYTES = 1024, TIMES_LESS_IF_UNCUT = 3 };
    int64_t times = has_block_per_rank(call.collective) ? TIMES_FOR_ALL_BLOCKS : 1;
    times = call.collective->has_root ? TIMES_FOR_A_ROOT : times;
    bool is_uncut = times == 1 && call.count * call.unit < UNCUT_BYTES;
    int64_t share = MIN(times * MAX((int64_t)call.ranks * SHARE_A_RANK, LEAST_SHARE), MOST_SHARE);
    return is_uncut ? share / TIMES_LESS_IF_UNCUT : share;
}

GPtrArray *search_run(fabric *net, call_shape call, const trial *skewed, const search_family *rows,
                      neighbour_function *usual_neighbours, uint64_t families)
{
    int64_t share = share_of_work(call);
    search s = search_begin(net, call, skewed, rows, usual_neighbours, families);
    seed(&s, share, FULL_SEARCH);
    climb_each_family(&s, share);
    explore(&s, share);
    bool was_cut_short = s.work >= s.budget;
    if (test_projections(&s, 2 * share) || was_cut_short)
        explore(&s, share / 2);
    polish(&s, share / 2);
    return search_end(&s);
}

GPtrArray *search_from(fabric *net, call_shape call, const search_family *rows, neighbour_function *usual_neighbours,
                       const char *const *starts)
{
    enum { TIMES_SHORTER = 6 };
    int64_t share = share_of_work(call) / TIMES_SHORTER;
    search s = search_begin(net, call, NULL, rows, usual_neighbours, 0);
    s.budget = share;
    for (const char *const *name = starts; *name; name++) {
        choice start;
        reason why;
        if (choice_parse(call.collective, *name, &start, &why))
            s.families |= (uint64_t)1 << (start.algorithm - call.collective->algorithms);
        search_try(&s, "%s", *name);
    }
    /* Each phase rates one schedule at least, so where one costs several shares, the starts must do. */
    if (s.work < 2 * share) {
        seed(&s, share, SHORT_SEARCH);
        climb_each_family(&s, share);
    }
    test_projections(&s, share);
    return search_end(&s);
}
