#include "search/search.h"

#include "search/sketch.h"

#include <math.h>

/* Each of the search's phases gets a share of work, or a part of one. The least takes a quarter of a second. */
enum { LEAST_SHARE = 1200000, SHARE_A_RANK = 4000, MOST_SHARE = 20000000 };
enum { FRUITLESS_EXPLORATIONS = 8, LEAST_PIECE_BYTES = 2048 };
static const double FAR_BEHIND = 1.6, PROMISING = 1.3;

static void rate(search *s, proposal *p)
{
    s->work += proposal_rate(p, &(rating_setup){s->net, s->call, s->skewed, FAR_BEHIND * s->best, s->projects});
    p->explored = false;
    s->best = fmin(s->best, p->score);
}

bool search_may_cut(const search *s, int64_t segments)
{
    enum { LEAST_BYTES_FOR_EACH_SEGMENT = 32 };
    double blocks = longest_buffer_blocks(s->call.collective, s->call.ranks);
    double piece = blocks * s->call.count * s->call.unit / segments;
    return segments <= FEW_SEGMENTS || piece >= (double)LEAST_BYTES_FOR_EACH_SEGMENT * segments;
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
    if (known && (s->projects || !known->projected))
        return known->score;
    if (s->work > s->budget && isfinite(s->best))
        return INFINITY;
    if (!known) {
        known = g_memdup2(&next, sizeof next);
        g_hash_table_insert(s->by_name, known->name, known);
        g_ptr_array_add(s->proposals, known);
    }
    rate(s, known);
    return known->score;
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

static void seed(search *s, int64_t share)
{
    for (const search_family *row = s->rows; row && row->name; row++) {
        s->family = row->name;
        s->budget = s->work + (row == s->rows ? share : share / 2);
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
        for (proposal *best; (best = best_of(s, family, ANY)) && !best->explored && best->score < PROMISING * s->best;)
            try_neighbours(s, best);
    }
}

static void explore(search *s, int64_t share)
{
    s->budget = s->work + share;
    proposal *next;
    for (int fruitless = 0;
         fruitless < FRUITLESS_EXPLORATIONS && s->work < s->budget && (next = best_of(s, NULL, UNEXPLORED));) {
        double before = s->best;
        try_neighbours(s, next);
        fruitless = s->best < LEAST_GAIN * before ? 0 : fruitless + 1;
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
        rate(s, next);
        discount_the_like(s, next, next->score / promised);
        any = true;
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
                    .projects = true,
                    .sketch = sketch_new(net, call)};
}

static int by_score(const void *left, const void *right)
{
    const proposal *a = *(proposal *const *)left, *b = *(proposal *const *)right;
    bool a_is_sure = !a->projected && isfinite(a->score), b_is_sure = !b->projected && isfinite(b->score);
    return a_is_sure != b_is_sure ? COMPARE(b_is_sure, a_is_sure)
           : a->score != b->score ? COMPARE(a->score, b->score)
                                  : COMPARE(a->sequence, b->sequence);
}

static GPtrArray *search_end(search *s)
{
    sketch_free(s->sketch);
    g_hash_table_unref(s->by_name);
    g_ptr_array_sort(s->proposals, by_score);
    return s->proposals;
}

/* A schedule in which all ranks have a block for each rank takes several times the work to build. */
static int64_t share_of_work(call_shape call)
{
    enum { TIMES_FOR_ALL_BLOCKS = 3 };
    int64_t times = has_block_per_rank(call.collective) && !call.collective->has_root ? TIMES_FOR_ALL_BLOCKS : 1;
    return MIN(times * MAX((int64_t)call.ranks * SHARE_A_RANK, LEAST_SHARE), MOST_SHARE);
}

GPtrArray *search_run(fabric *net, call_shape call, const trial *skewed, const search_family *rows,
                      neighbour_function *usual_neighbours, uint64_t families)
{
    int64_t share = share_of_work(call);
    search s = search_begin(net, call, skewed, rows, usual_neighbours, families);
    seed(&s, share);
    climb_each_family(&s, share);
    explore(&s, share);
    if (test_projections(&s, 2 * share))
        explore(&s, share);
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
    seed(&s, share);
    climb_each_family(&s, share);
    test_projections(&s, share);
    return search_end(&s);
}
