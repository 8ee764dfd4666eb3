#include "export/size_rules.h"

#include "support/problem.h"
#include "support/units.h"

enum { LATENCY_BOUND_BYTES = 64, MOST_HELD_OUT = 6 };
static const double SHARING_COST = 1.02;   /* what neighbouring sizes may lose by sharing a rule */
static const double CROSSOVER_WIDTH = 1.1; /* the ratio of sizes to which a crossover is narrowed */
static const double STEEP_LOSS = 1.04; /* two winners that each lose this at the other's size leave room for a third */
static const double FINEST_DOUBLINGS = 0.6;

#define SIZE(sizes, i) g_array_index(sizes, int64_t, i)

const native *native_find(const repertoire *from, const char *name)
{
    const native *each = from->natives;
    while (each->name && !g_str_equal(each->name, name))
        each++;
    return each;
}

static const char *model_of(const timings *t, const repertoire *from, const char *name, int64_t bytes)
{
    if (!name || !from->natives)
        return name;
    const native *it = native_find(from, name);
    call_shape call = variant_shape(&t->study->variant, t->ranks, bytes);
    return native_model(it, &call);
}

static double cost(timings *t, const repertoire *from, const char *name, int64_t bytes, double limit)
{
    const char *model = model_of(t, from, name, bytes);
    return model ? timings_of(t, bytes, model, limit) : INFINITY;
}

static bool is_offered(const repertoire *from, const native *it)
{
    return !it->never_named && (from->commutative || !it->needs_commutative);
}

/* The library may well choose one that a rule may not name, or that is too slow to simulate. If that is the faster, a
 * rule would slow the program. */
static bool library_may_do_better(timings *t, const repertoire *from, int64_t bytes, double seconds)
{
    double limit = seconds / SHARING_COST;
    for (const native *each = from->natives; from->library_may_keep && each->name; each++) {
        if (!is_offered(from, each) && cost(t, from, each->name, bytes, limit) < limit)
            return true;
        const char *model = model_of(t, from, each->name, bytes);
        if (model && timings_gave_up(t, bytes, model))
            return true;
    }
    return false;
}

/* Side by side is quicker than one by one, but leaves no time to prune by. So it is only for libcoll's schedules. */
static void prepare_models(timings *t, const repertoire *from, int64_t bytes)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    for (const native *each = from->natives; each->name; each++) {
        const char *model = model_of(t, from, each->name, bytes);
        if (model && is_offered(from, each) && kind_of_name(model) == LIBCOLL)
            g_ptr_array_add(models, (char *)model);
    }
    timings_prepare(t, bytes, (const char *const *)models->pdata, (int)models->len);
}

static const char *winner_at(timings *t, const repertoire *from, int64_t bytes)
{
    if (!from->natives) {
        const result *row = timings_best(t, bytes, true);
        return row ? row->algorithm : NULL;
    }
    const char *winner = NULL;
    double least = INFINITY;
    prepare_models(t, from, bytes);
    for (const native *each = from->natives; each->name; each++) {
        double seconds = is_offered(from, each) ? cost(t, from, each->name, bytes, least) : INFINITY;
        if (seconds < least)
            least = seconds, winner = each->name;
    }
    return library_may_do_better(t, from, bytes, least) ? NULL : winner;
}

/* A whole number of elements, `share` of the way from `low` to `high` by ratio. 0 if there is none between. */
static int64_t size_between(const timings *t, int64_t low, int64_t high, double share)
{
    int64_t unit = MAX(variant_shape(&t->study->variant, t->ranks, 0).unit, 1);
    int64_t bytes = llround(pow(MAX(low, unit), 1 - share) * pow(high, share) / unit) * unit;
    return bytes > low && bytes < high ? bytes : 0;
}

static bool falls_behind(timings *t, const repertoire *from, const char *name, int64_t bytes)
{
    double limit = STEEP_LOSS * cost(t, from, winner_at(t, from, bytes), bytes, INFINITY);
    return cost(t, from, name, bytes, limit) > limit;
}

/* A size between two neighbours at which another winner may hide, or 0. */
static int64_t size_worth_searching(timings *t, const repertoire *from, int64_t low, int64_t high)
{
    const char *below = winner_at(t, from, low), *above = winner_at(t, from, high);
    double doublings = log2((double)high / MAX(low, 8)), whole = ceil(doublings);
    bool changes = g_strcmp0(below, above) != 0;
    if (whole > (changes ? 1 : 2))
        return size_between(t, low, high, floor(whole / 2) / whole);
    bool steep = changes && doublings > FINEST_DOUBLINGS && falls_behind(t, from, below, high) &&
                 falls_behind(t, from, above, low);
    return steep ? size_between(t, low, high, 0.5) : 0;
}

/* The study's sizes, and for libcoll more between them: at most 4 times apart, and closer where the winner changes. */
static GArray *sample_sizes(timings *t, const repertoire *from)
{
    GArray *sizes = g_array_copy(t->sizes);
    for (guint known = 0; known < sizes->len && !from->natives;) {
        timings_search(t, sizes);
        known = sizes->len;
        for (guint i = 1; i < known && !from->one_for_all_sizes; i++) {
            int64_t middle = size_worth_searching(t, from, SIZE(sizes, i - 1), SIZE(sizes, i));
            if (middle)
                g_array_append_val(sizes, middle);
        }
        g_array_sort(sizes, ascending_int64);
    }
    return sizes;
}

static bool serves_well(timings *t, const repertoire *from, const char *name, const GArray *sizes, int first, int last)
{
    for (int i = last; i >= first; i--) {
        const char *winner = winner_at(t, from, SIZE(sizes, i));
        if (!name || !winner) {
            if (name != winner)
                return false;
            continue;
        }
        double limit = SHARING_COST * cost(t, from, winner, SIZE(sizes, i), INFINITY);
        if (cost(t, from, name, SIZE(sizes, i), limit) > limit)
            return false;
    }
    return true;
}

/* The least size found at which `above` is the faster. */
static int64_t crossover(timings *t, const repertoire *from, const char *below, const char *above, int64_t low,
                         int64_t high)
{
    /* What the library keeps has no time, so a rule beside it reaches no further than its own sizes. */
    if (from->library_may_keep && !above)
        return low + 1;
    for (int64_t middle; (below || !from->library_may_keep) && high > CROSSOVER_WIDTH * low &&
                         (middle = size_between(t, low, high, 0.5));) {
        const char *models[] = {model_of(t, from, below, middle), model_of(t, from, above, middle)};
        timings_prepare(t, middle, models, 2);
        bool crossed = cost(t, from, above, middle, INFINITY) < cost(t, from, below, middle, INFINITY);
        *(crossed ? &high : &low) = middle;
    }
    return high;
}

static void add_rule(GArray *rules, int64_t from, const char *name)
{
    if (rules->len == 0 || g_strcmp0(g_array_index(rules, size_rule, rules->len - 1).name, name) != 0)
        g_array_append_vals(rules, &(size_rule){from, name}, 1);
}

/* Rules reach from half the least size to twice the greatest. A winner says little about sizes beyond. */
static int64_t lowest_covered(const timings *t, const repertoire *from, const char *name, int64_t least)
{
    int64_t bytes = least <= LATENCY_BOUND_BYTES ? 0 : least / 2;
    return model_of(t, from, name, bytes) ? bytes : least;
}

GArray *size_rules_build(timings *t, const repertoire *from)
{
    GArray *rules = g_array_new(false, false, sizeof(size_rule));
    g_autoptr(GArray) sizes = sample_sizes(t, from);
    if (from->one_for_all_sizes) {
        add_rule(rules, 0, size_rules_compromise(t, 1, from));
        return rules;
    }
    const char *previous = NULL;
    for (int first = 0, end; first < (int)sizes->len; first = end) {
        const char *name = winner_at(t, from, SIZE(sizes, first));
        for (end = first + 1; end < (int)sizes->len; end++) {
            if (serves_well(t, from, name, sizes, end, end))
                continue;
            const char *next = winner_at(t, from, SIZE(sizes, end));
            if (!serves_well(t, from, next, sizes, first, end - 1))
                break;
            name = next;
        }
        int64_t start = first == 0 ? lowest_covered(t, from, name, SIZE(sizes, 0))
                                   : crossover(t, from, previous, name, SIZE(sizes, first - 1), SIZE(sizes, first));
        if (first == 0 && start > 0)
            add_rule(rules, 0, NULL);
        add_rule(rules, start, previous = name);
    }
    add_rule(rules, 2 * MAX(SIZE(sizes, sizes->len - 1), LATENCY_BOUND_BYTES) + 1, NULL);
    return rules;
}

/* A nanosecond on both sides keeps a call that takes no time from dividing by zero. */
static double ratio(double seconds, double best) { return (seconds + 1e-9) / (best + 1e-9); }

static double total_ratio(timings *all, int count, const repertoire *from, const char *name, double limit)
{
    double total = 0;
    for (timings *t = all; t < all + count; t++)
        for (guint i = 0; i < t->sizes->len && total < limit; i++) {
            int64_t bytes = SIZE(t->sizes, i);
            double best = cost(t, from, winner_at(t, from, bytes), bytes, INFINITY);
            if (isfinite(best))
                total += ratio(cost(t, from, name, bytes, (limit - total) * (best + 1e-9)), best);
        }
    return total;
}

const char *size_rules_compromise(timings *all, int count, const repertoire *from)
{
    const char *chosen = NULL;
    double least = INFINITY;
    for (timings *t = all; t < all + count; t++)
        for (guint i = 0; i < t->sizes->len; i++) {
            const char *name = winner_at(t, from, SIZE(t->sizes, i));
            double total = name ? total_ratio(all, count, from, name, least) : INFINITY;
            if (total < least)
                least = total, chosen = name;
        }
    return chosen;
}

static void note_regret(timings *t, const repertoire *from, const GArray *rules, const GArray *sizes, bool held_out)
{
    double total = 0, worst = -1;
    int64_t worst_size = 0;
    int count = 0;
    for (guint i = 0, at = 0; i < sizes->len; i++) {
        int64_t bytes = SIZE(sizes, i);
        while (at + 1 < rules->len && g_array_index(rules, size_rule, at + 1).from <= bytes)
            at++;
        double seconds = cost(t, from, g_array_index(rules, size_rule, at).name, bytes, INFINITY);
        const result *best = timings_best(t, bytes, held_out);
        if (!best || !isfinite(seconds))
            continue;
        double regret = fmax(0, ratio(seconds, best->time_s) - 1);
        total += regret, count++;
        if (regret > worst)
            worst = regret, worst_size = bytes;
    }
    g_autofree char *where = format_size(worst_size);
    if (count > 0 && !t->error)
        note("%s on %d ranks: %s %.1f%% on average over %d %s, and at most %.1f%% (%s)",
             t->study->variant.collective->name, t->ranks, held_out ? "regret" : "behind the best overall by",
             100 * total / count, count, held_out ? "held-out sizes" : "studied sizes", 100 * worst, where);
}

void size_rules_assess(timings *t, const repertoire *from, const GArray *rules)
{
    timings_search(t, t->sizes);
    note_regret(t, from, rules, t->sizes, false);
}

void size_rules_assess_unseen(timings *t, const repertoire *from, const GArray *rules)
{
    /* Spread evenly by ratio, at an offset that keeps them off the powers of two and the points of bisection. */
    int64_t low = SIZE(t->sizes, 0), high = SIZE(t->sizes, t->sizes->len - 1);
    if (low == high)
        low /= 2, high *= 2;
    int count = CLAMP((int)log2((double)MAX(high, 1) / MAX(low, 1)), 1, MOST_HELD_OUT);
    g_autoptr(GArray) unseen = g_array_new(false, false, sizeof(int64_t));
    for (int i = 0; i < count; i++) {
        int64_t bytes = size_between(t, low, high, (i + 0.618) / count);
        if (bytes && !timings_best(t, bytes, false) && (!unseen->len || bytes > SIZE(unseen, unseen->len - 1)))
            g_array_append_val(unseen, bytes);
    }
    timings_search(t, unseen);
    note_regret(t, from, rules, unseen, true);
}
