#include "export/regret.h"

#include "support/problem.h"
#include "support/units.h"

enum { MOST_HELD_OUT = 6 };
static const double GOLDEN_SECTION = 0.618;

static void note_regret(timings *t, const repertoire *from, const GArray *rules, const GArray *sizes, bool held_out)
{
    double total = 0, worst = -1;
    int64_t worst_size = 0;
    int count = 0;
    for (guint i = 0, at = 0; i < sizes->len; i++) {
        int64_t bytes = size_at(sizes, i);
        while (at + 1 < rules->len && g_array_index(rules, size_rule, at + 1).from <= bytes)
            at++;
        double seconds = repertoire_time(t, from, g_array_index(rules, size_rule, at).name, bytes, INFINITY);
        const result *best = timings_best(t, bytes, held_out);
        if (!best || !isfinite(seconds))
            continue;
        double regret = fmax(0, time_ratio(seconds, best->time_s) - 1);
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

void regret_at_studied_sizes(timings *t, const repertoire *from, const GArray *rules)
{
    timings_search(t, t->sizes);
    note_regret(t, from, rules, t->sizes, false);
}

void regret_at_unseen_sizes(timings *t, const repertoire *from, const GArray *rules)
{
    /* Spread evenly by ratio, at an offset that keeps them off the powers of two and the points of bisection. */
    int64_t low = size_at(t->sizes, 0), high = size_at(t->sizes, t->sizes->len - 1);
    if (low == high)
        low /= 2, high *= 2;
    int count = CLAMP((int)log2((double)MAX(high, 1) / MAX(low, 1)), 1, MOST_HELD_OUT);
    g_autoptr(GArray) unseen = g_array_new(false, false, sizeof(int64_t));
    for (int i = 0; i < count; i++) {
        int64_t bytes = timings_size_between(t, low, high, (i + GOLDEN_SECTION) / count);
        if (bytes && !timings_best(t, bytes, false) && (!unseen->len || bytes > size_at(unseen, unseen->len - 1)))
            g_array_append_val(unseen, bytes);
    }
    timings_search(t, unseen);
    note_regret(t, from, rules, unseen, true);
}
