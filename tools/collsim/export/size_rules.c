#include "export/size_rules.h"

#include "export/sample_sizes.h"

enum { LATENCY_BOUND_BYTES = 64 };
static const double CROSSOVER_WIDTH = 1.1; /* the ratio of sizes to which a crossover is narrowed */
static const double TIE = 1.01;            /* or of two times, at which it is found */
static const double LEAST_STEP = 0.2;      /* of the way between two sizes, where a jump in a time may mislead */

static bool serves_well(timings *t, const repertoire *from, const char *name, const GArray *sizes, int first, int last)
{
    for (int i = last; i >= first; i--) {
        const char *winner = repertoire_winner(t, from, size_at(sizes, i));
        if (!name || !winner) {
            if (name != winner)
                return false;
            continue;
        }
        double limit = SHARING_COST * repertoire_time(t, from, winner, size_at(sizes, i), INFINITY);
        if (repertoire_time(t, from, name, size_at(sizes, i), limit) > limit)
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
        return timings_size_between(t, low, high, 0.5);
    double lead = repertoire_time(t, from, above, low, INFINITY) - repertoire_time(t, from, below, low, INFINITY);
    double lag = repertoire_time(t, from, below, high, INFINITY) - repertoire_time(t, from, above, high, INFINITY);
    double tie = low + (high - low) * lead / (lead + lag), share = log(tie / low) / log((double)high / low);
    int64_t likely = isfinite(share) ? timings_size_between(t, low, high, CLAMP(share, LEAST_STEP, 1 - LEAST_STEP)) : 0;
    return likely ? likely : timings_size_between(t, low, high, 0.5);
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
        const char *models[] = {repertoire_model(t, from, below, middle), repertoire_model(t, from, above, middle)};
        timings_prepare(t, middle, models, 2);
        double above_s = repertoire_time(t, from, above, middle, INFINITY),
               below_s = repertoire_time(t, from, below, middle, INFINITY);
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
    return repertoire_model(t, from, name, bytes) ? bytes : least;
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
        const char *name = repertoire_winner(t, from, size_at(sizes, first));
        for (end = first + 1; end < (int)sizes->len; end++) {
            if (serves_well(t, from, name, sizes, end, end))
                continue;
            const char *next = repertoire_winner(t, from, size_at(sizes, end));
            if (!serves_well(t, from, next, sizes, first, end - 1))
                break;
            name = next;
        }
        int64_t start = first == 0
                            ? lowest_covered(t, from, name, size_at(sizes, 0))
                            : crossover(t, from, previous, name, size_at(sizes, first - 1), size_at(sizes, first));
        if (first == 0 && start > 0)
            add_rule(rules, 0, NULL);
        add_rule(rules, start, previous = name);
    }
    add_rule(rules, 2 * MAX(size_at(sizes, sizes->len - 1), LATENCY_BOUND_BYTES) + 1, NULL);
    return rules;
}

static double total_ratio(timings *all, int count, const repertoire *from, const char *name, double limit)
{
    double total = 0;
    for (timings *t = all; t < all + count; t++)
        for (guint i = 0; i < t->sizes->len && total < limit; i++) {
            int64_t bytes = size_at(t->sizes, i);
            double best = repertoire_time(t, from, repertoire_winner(t, from, bytes), bytes, INFINITY);
            if (isfinite(best))
                total += time_ratio(repertoire_time(t, from, name, bytes, (limit - total) * (best + 1e-9)), best);
        }
    return total;
}

const char *size_rules_compromise(timings *all, int count, const repertoire *from)
{
    const char *chosen = NULL;
    double least = INFINITY;
    for (timings *t = all; t < all + count; t++)
        for (guint i = 0; i < t->sizes->len; i++) {
            const char *name = repertoire_winner(t, from, size_at(t->sizes, i));
            double total = name ? total_ratio(all, count, from, name, least) : INFINITY;
            if (total < least)
                least = total, chosen = name;
        }
    return chosen;
}
