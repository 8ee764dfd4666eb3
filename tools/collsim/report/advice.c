#include "report/advice.h"

#include "support/english.h"
#include "support/units.h"
#include "words/ties.h"

/* Rules may lose this much by letting neighbouring sizes share an algorithm. */
static const double WORTH_TELLING = 1.02;

static double least_gain(const overview *view) { return fmax(WORTH_TELLING, 1 + tie_margin(view->on_machine)); }

static const result *fastest_checked(const overview *view, const point_summary *f, candidate_kind kind)
{
    for (guint i = f->verdict.first; i < f->verdict.end; i++)
        if (result_is_checked(result_at(view->rows, i)) && kind_of_name(result_at(view->rows, i)->algorithm) == kind)
            return result_at(view->rows, i);
    return NULL;
}

const result *advised_row(const advice *a, const point_summary *f)
{
    if (a->route == BY_TUNING || a->route == BY_OWN_CODE)
        return f->verdict.winner;
    return fastest_checked(a->overview, f, a->route == BY_SETTING ? MPI_LIBRARY : LIBCOLL);
}

static int count_algorithms(const advice *a)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const point_summary *f = a->points.first; f < a->points.end; f++)
        if (advised_row(a, f))
            g_hash_table_add(names, advised_row(a, f)->algorithm);
    return (int)g_hash_table_size(names);
}

/* 0 without a point, a rival or a time. */
static double gain_over(const advice *a, const point_summary *f, int rival)
{
    if (!f || rival < 0)
        return 0;
    double ours = time_of_row(advised_row(a, f));
    return ours > 0 ? time_of_row(f->references[rival]) / ours : 0;
}

static const point_summary *greatest_gain(const advice *a, int rival)
{
    const point_summary *best = NULL;
    for (const point_summary *f = a->points.first; f < a->points.end; f++)
        if (advised_row(a, f) && (!best || gain_over(a, f, rival) >= gain_over(a, best, rival)))
            best = f;
    return best;
}

static advice_route usual_route(const overview *view)
{
    if (view->on_machine)
        return BY_TUNING;
    return view->study->variant.collective->call_mpi ? BY_RULES : BY_CALL;
}

advice advice_of(const overview *view)
{
    const collective *which = view->study->variant.collective;
    static const advice_route fallbacks[] = {BY_SETTING, BY_OWN_CODE, NO_ANSWER_CHECKED};
    advice a = {view, usual_route(view), largest_run(view)};
    for (int i = 0; i < COUNT_OF(fallbacks) && count_algorithms(&a) == 0; i++)
        a.route = fallbacks[i];
    bool switches_by_size = a.route != BY_SETTING && (a.route != BY_RULES || collective_size_is_known(which));
    if (!switches_by_size && count_algorithms(&a) > 1) {
        const point_summary *best = greatest_gain(&a, best_reference_over(view, a.points));
        a.points = (point_range){best, best + 1};
        a.is_for_one_size = true;
    }
    return a;
}

/* Over the points at which both have a time. */
typedef struct {
    int count;
    double mean;
    const point_summary *least, *most;
} gains;

static gains gains_over(const advice *a, int rival)
{
    gains all = {0};
    double logarithms = 0;
    for (const point_summary *f = a->points.first; f < a->points.end; f++) {
        double gain = gain_over(a, f, rival);
        if (gain <= 0)
            continue;
        all.count++;
        logarithms += log(gain);
        if (!all.least || gain < gain_over(a, all.least, rival))
            all.least = f;
        if (!all.most || gain > gain_over(a, all.most, rival))
            all.most = f;
    }
    all.mean = all.count ? exp(logarithms / all.count) : 0;
    return all;
}

static void tell_what_to_use(page *p, const advice *a)
{
    const point_summary *any = greatest_gain(a, -1);
    if (count_algorithms(a) == 1) {
        page_add(p, "use <b><code>%s</code></b>", advised_row(a, any)->algorithm);
        if (a->points.first + 1 == a->points.end && any->bytes > 0)
            page_take(p, " at %s", format_size(any->bytes));
    } else {
        page_add(p, "use <b>%s</b>: %d algorithms, each with its own parameters",
                 a->route == BY_RULES ? "rules that choose by size" : "each size's winner", count_algorithms(a));
    }
    page_add(p, ".");
}

static void tell_gain(page *p, const advice *a, int rival, gains all)
{
    const overview *view = a->overview;
    page_add(p, " That %s <b>%.2f× as fast</b>%s as %s", a->route == BY_TUNING ? "was" : "is", all.mean,
             all.count > 1 ? " on average" : "", view->references[rival].title);
    if (view->reference_count > 1)
        page_add(p, ", the best of the %d %s", view->reference_count, view->has_libraries ? "libraries" : "baselines");
    if (all.count < a->points.end - a->points.first)
        page_take(p, ", over the %s at which both ran", counted(all.count, "size"));
    double least = gain_over(a, all.least, rival), most = gain_over(a, all.most, rival);
    if (most > least * WORTH_TELLING) {
        g_autofree char *low = format_size(all.least->bytes), *high = format_size(all.most->bytes);
        g_autofree char *smallest =
            times_tie(least, 1, view->on_machine) ? g_strdup("a tie") : g_strdup_printf("%.2f×", least);
        page_add(p, ": from %s at %s to %.2f× at %s", smallest, low, most, high);
    }
    page_add(p, ".");
}

static void tell_no_gain(page *p, const advice *a, int rival, gains all)
{
    const overview *view = a->overview;
    bool ties = all.mean * least_gain(view) > 1;
    page_add(p, "<b>there is nothing to gain%s</b>: the best that a program can be given %s %s",
             all.count > 1 ? " on average" : "", ties ? "ties with" : "is slower than", view->references[rival].title);
    page_add(p, ".");
    if (gain_over(a, all.most, rival) >= least_gain(view)) {
        page_add(p, " It is %.2f× as fast", gain_over(a, all.most, rival));
        page_take(p, " at %s, though.", format_size(all.most->bytes));
    }
}

static void tell_limits(page *p, const advice *a)
{
    if (a->is_for_one_size)
        page_add(p, " Other sizes have other winners, but %s.",
                 a->route == BY_SETTING ? "SMPI takes one algorithm for all"
                                        : "rules cannot choose by a size that not all ranks know");
    g_autoptr(GPtrArray) sizes = phrase_list_new();
    for (const point_summary *f = a->points.first; f < a->points.end; f++) {
        const result *given = advised_row(a, f), *winner = f->verdict.winner;
        if (winner && !(given && times_tie(given->time_s, winner->time_s, false)))
            g_ptr_array_add(sizes, format_size(f->bytes));
    }
    if (sizes->len > 0)
        page_take(p, " The winner at %s is not one that a program can be given this way, so it does not count here.",
                  phrase_list_text(sizes));
}

void section_advice(page *p, const advice *a)
{
    const overview *view = a->overview;
    page_take(p, "<p class=\"advice\">On %s, ", counted(a->points.first->ranks, "rank"));
    if (a->route == NO_ANSWER_CHECKED) {
        page_add(p, "no candidate gave an answer that was checked and right, so none is named.</p>\n");
        return;
    }
    int rival = best_reference_over(view, a->points);
    gains all = gains_over(a, rival);
    if (all.count > 0 && all.mean < least_gain(view)) {
        tell_no_gain(p, a, rival, all);
    } else {
        tell_what_to_use(p, a);
        if (all.count > 0)
            tell_gain(p, a, rival, all);
    }
    tell_limits(p, a);
    page_add(p, " <a href=\"#use\">The commands are at the end.</a></p>\n");
}
