/* What to use on the largest rank count, and what that gains. */
#include "report/sections.h"
#include "support/units.h"

enum { MOST_RANGES_NAMED = 4 };
static const double WORTH_TELLING = 1.02;

typedef struct {
    char *family;
    const finding *first, *last;
} reign;

static void clear_reign(void *r) { g_free(((reign *)r)->family); }

static GArray *list_reigns(stretch points)
{
    GArray *reigns = g_array_new(false, false, sizeof(reign));
    g_array_set_clear_func(reigns, clear_reign);
    for (const finding *f = points.first; f < points.end; f++) {
        if (!f->verdict.winner)
            continue;
        g_autofree char *family = family_of(f->verdict.winner);
        reign *latest = reigns->len ? &g_array_index(reigns, reign, reigns->len - 1) : NULL;
        if (latest && latest->last == f - 1 && g_str_equal(latest->family, family))
            latest->last = f;
        else
            g_array_append_vals(reigns, &(reign){g_steal_pointer(&family), f, f}, 1);
    }
    return reigns;
}

static void name_reigns(page *p, const GArray *reigns)
{
    for (guint i = 0; i < reigns->len; i++) {
        const reign *r = &g_array_index(reigns, reign, i);
        page_add(p, "%s<b><code>%s</code></b>", i == 0 ? "" : i + 1 < reigns->len ? ", " : " and ", r->family);
        page_take(p, r->first == r->last ? " at %s" : " from %s", format_size(r->first->bytes));
        if (r->first != r->last)
            page_take(p, " to %s", format_size(r->last->bytes));
    }
}

static void name_most_frequent(page *p, const GArray *reigns, stretch points)
{
    const char *best = "";
    int most_wins = 0;
    for (guint i = 0; i < reigns->len; i++) {
        const char *family = g_array_index(reigns, reign, i).family;
        int wins = 0;
        for (const reign *r = &g_array_index(reigns, reign, 0); r <= &g_array_index(reigns, reign, i); r++)
            wins += g_str_equal(r->family, family) ? (int)(r->last - r->first + 1) : 0;
        if (wins > most_wins) {
            best = family;
            most_wins = wins;
        }
    }
    page_add(p, "<b><code>%s</code></b> at %d of the %d sizes, and the table's winner at the others", best, most_wins,
             (int)(points.end - points.first));
}

/* Against the reference that does best over the sizes at which it has a time. */
static void tell_gain(page *p, const overview *d, stretch points)
{
    int best = -1, best_count = 0;
    double best_mean = INFINITY;
    const finding *peak = NULL;
    for (int i = 0; i < d->reference_count; i++) {
        double logarithms = 0;
        int count = 0;
        const finding *worst = points.first;
        for (const finding *f = points.first; f < points.end; f++) {
            double loss = loss_of_row(f, f->references[i]);
            logarithms += loss > 0 ? log(loss) : 0;
            count += loss > 0;
            worst = loss > loss_of_row(worst, worst->references[i]) ? f : worst;
        }
        if (count > 0 && (count > best_count || (count == best_count && exp(logarithms / count) < best_mean)))
            best = i, best_count = count, best_mean = exp(logarithms / count), peak = worst;
    }
    if (!peak)
        return;
    double most = loss_of_row(peak, peak->references[best]);
    if (most < WORTH_TELLING || best_mean < 1)
        page_add(p, " That gains %s over ", most < WORTH_TELLING ? "next to nothing" : "nothing on average");
    else
        page_add(p, " That is <b>%.2f× as fast</b>%s as ", best_mean, best_count > 1 ? " on average" : "");
    page_add(p, d->has_libraries ? "%s's own choice" : "<code>%s</code>", d->references[best].label);
    if (d->reference_count > 1)
        page_add(p, ", the best of the %d %s", d->reference_count, d->has_libraries ? "libraries" : "baselines");
    if (most >= WORTH_TELLING && best_count > 1 && best_mean >= 1) {
        page_add(p, ", and %.2f× as fast", most);
        page_take(p, " at %s", format_size(peak->bytes));
    }
    int unchecked = 0;
    for (const finding *f = points.first; f < points.end; f++)
        unchecked += result_is_unchecked(f->references[best]);
    if (unchecked > 0)
        page_add(p, " (its answer was not checked at %d size%s)", unchecked, unchecked == 1 ? "" : "s");
    page_add(p, ".");
}

void section_advice(page *p, const overview *d)
{
    stretch points = same_ranks(d, d->points + d->count - 1);
    g_autoptr(GArray) reigns = list_reigns(points);
    page_add(p, "<p class=\"advice\">On %d rank%s, ", points.first->ranks, points.first->ranks == 1 ? "" : "s");
    if (reigns->len == 0) {
        page_add(p, "no candidate gave an answer that was checked and right, so none is named.</p>\n");
        return;
    }
    page_add(p, "use ");
    if (reigns->len <= MOST_RANGES_NAMED)
        name_reigns(p, reigns);
    else
        name_most_frequent(p, reigns, points);
    page_add(p, ".");
    tell_gain(p, d, points);
    page_add(p, "</p>\n<p class=\"aside\">All times are %s.%s The table gives each winner's parameters.</p>\n",
             d->on_machine ? "measured" : "simulated",
             d->has_libraries ? " A library's choice is SMPI's model of it, and an average is the geometric mean over "
                                "the sizes."
                              : " An average is the geometric mean over the sizes.");
}
