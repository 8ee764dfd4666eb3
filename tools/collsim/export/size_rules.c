#include "export/size_rules.h"

#include "support/problem.h"
#include "support/units.h"

enum { LATENCY_BOUND_BYTES = 64, MOST_HELD_OUT = 6 };
static const double SHARING_COST = 1.02;   /* what neighbouring sizes may lose by sharing a rule */
static const double CROSSOVER_WIDTH = 1.1; /* the ratio of sizes to which a crossover is narrowed */
static const double TIE = 1.01;            /* or of two times, at which it is found */
static const double LEAST_STEP = 0.2;      /* of the way between two sizes, where a jump in a time may mislead */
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

static double doublings_between(int64_t low, int64_t high) { return log2((double)high / MAX(low, sizeof(double))); }

static bool winner_changes(timings *t, const repertoire *from, int64_t low, int64_t high)
{
    return g_strcmp0(winner_at(t, from, low), winner_at(t, from, high)) != 0;
}

/* Until neighbours are at most 4 times apart, and 2 times where the winner changes. */
static void fill_wide_gaps(timings *t, const repertoire *from, GArray *sizes)
{
    for (guint known = 0; known < sizes->len;) {
        timings_search(t, sizes);
        known = sizes->len;
        for (guint i = 1; i < known; i++) {
            int64_t low = SIZE(sizes, i - 1), high = SIZE(sizes, i);
            double whole = ceil(doublings_between(low, high));
            int64_t middle = size_between(t, low, high, floor(whole / 2) / whole);
            if (middle && whole > (winner_changes(t, from, low, high) ? 1 : 2))
                g_array_append_val(sizes, middle);
        }
        g_array_sort(sizes, ascending_int64);
    }
}

/* The time of one size's winner at another size, over that of the winner there. */
static double loss_of_winner(timings *t, const repertoire *from, int64_t own, int64_t other)
{
    return cost(t, from, winner_at(t, from, own), other, INFINITY) /
           cost(t, from, winner_at(t, from, other), other, INFINITY);
}

typedef struct {
    double loss; /* the lesser of the two winners' */
    int64_t middle;
} steep_gap;

static int by_falling_loss(const void *a, const void *b)
{
    return COMPARE(((const steep_gap *)b)->loss, ((const steep_gap *)a)->loss);
}

/* Only as many as the study has gaps, so that an export takes less time than its study. */
static void fill_steep_gaps(timings *t, const repertoire *from, GArray *sizes)
{
    g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(steep_gap));
    for (guint i = 1; i < sizes->len; i++) {
        int64_t low = SIZE(sizes, i - 1), high = SIZE(sizes, i), middle = size_between(t, low, high, 0.5);
        if (!middle || doublings_between(low, high) <= FINEST_DOUBLINGS || !winner_changes(t, from, low, high))
            continue;
        steep_gap gap = {fmin(loss_of_winner(t, from, low, high), loss_of_winner(t, from, high, low)), middle};
        if (gap.loss > STEEP_LOSS)
            g_array_append_val(gaps, gap);
    }
    g_array_sort(gaps, by_falling_loss);
    for (guint i = 0; i < MIN(gaps->len, t->sizes->len - 1); i++)
        g_array_append_val(sizes, g_array_index(gaps, steep_gap, i).middle);
    g_array_sort(sizes, ascending_int64);
}

/* The study's sizes, and for libcoll more between them, where another winner may hide. */
static GArray *sample_sizes(timings *t, const repertoire *from)
{
    GArray *sizes = g_array_copy(t->sizes);
    if (from->natives)
        return sizes;
    if (!from->one_for_all_sizes) {
        fill_wide_gaps(t, from, sizes);
        fill_steep_gaps(t, from, sizes);
    }
    timings_search(t, sizes);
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

/* A schedule's time is nearly a line in the size, so two most likely tie where their lines cross. 0 if there is no
 * size between. */
static int64_t likely_crossover(timings *t, const repertoire *from, const char *below, const char *above, int64_t low,
                                int64_t high)
{
    if (from->natives || low == 0)
        return size_between(t, low, high, 0.5);
    double lead = cost(t, from, above, low, INFINITY) - cost(t, from, below, low, INFINITY);
    double lag = cost(t, from, below, high, INFINITY) - cost(t, from, above, high, INFINITY);
    double tie = low + (high - low) * lead / (lead + lag), share = log(tie / low) / log((double)high / low);
    int64_t likely = isfinite(share) ? size_between(t, low, high, CLAMP(share, LEAST_STEP, 1 - LEAST_STEP)) : 0;
    return likely ? likely : size_between(t, low, high, 0.5);
}

/* The least size found at which `above` is the faster, or one at which the two tie. */
static int64_t crossover(timings *t, const repertoire *from, const char *below, const char *above, int64_t low,
                         int64_t high)
{
    /* What the library keeps has no time, so a rule beside it reaches no further than its own sizes. */
    if (from->library_may_keep && !above)
        return low + 1;
    if (from->library_may_keep && !below)
        return high;
    while (high > CROSSOVER_WIDTH * low) {
        int64_t middle = likely_crossover(t, from, below, above, low, high);
        if (!middle)
            break;
        const char *models[] = {model_of(t, from, below, middle), model_of(t, from, above, middle)};
        timings_prepare(t, middle, models, 2);
        double above_s = cost(t, from, above, middle, INFINITY), below_s = cost(t, from, below, middle, INFINITY);
        if (!from->natives && above_s < TIE * below_s && below_s < TIE * above_s)
            return middle;
        *(above_s < below_s ? &high : &low) = middle;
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
