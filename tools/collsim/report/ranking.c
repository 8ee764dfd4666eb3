/* The winners beside their rivals: curves and a table for each rank count, and the map of winners. */
#include "report/chart.h"
#include "report/figures.h"
#include "report/sections.h"
#include "report/tables.h"
#include "support/units.h"
#include "support/english.h"

static const double HEAVY_LOSS = 2;

static bool along_ranks(stretch points) { return points.first->ranks != points.end[-1].ranks; }

static char *label_of(stretch points, const finding *f)
{
    return along_ranks(points) ? g_strdup_printf("%d", f->ranks) : format_size(f->bytes);
}

static void add_rival_value(chart *c, const finding *f, const result *row, bool as_loss)
{
    chart_add_value(c, as_loss ? loss_of_row(f, row) : time_of_row(row), result_is_unchecked(row));
}

static chart *chart_of(const overview *d, stretch points, bool as_loss)
{
    chart *c = chart_new(along_ranks(points) ? "ranks" : "bytes per rank",
                         as_loss         ? "time over that of the winner"
                         : d->on_machine ? "measured time"
                                         : "simulated time",
                         as_loss);
    for (const finding *f = points.first; f < points.end; f++)
        chart_add_place(c, along_ranks(points) ? f->ranks : (double)f->bytes, label_of(points, f));
    if (!as_loss || d->reference_count > 0) {
        chart_add_curve(c, "winner", LEADING_CURVE, 0);
        for (const finding *f = points.first; f < points.end; f++)
            add_rival_value(c, f, f->verdict.winner, as_loss);
    }
    for (int i = 0; i < d->reference_count; i++) {
        chart_add_curve(c, d->references[i].label, RIVAL_CURVE, i);
        for (const finding *f = points.first; f < points.end; f++)
            add_rival_value(c, f, f->references[i], as_loss);
    }
    if (d->has_libraries) {
        chart_add_curve(c, "best built-in", RIVAL_CURVE, MOST_REFERENCES);
        for (const finding *f = points.first; f < points.end; f++)
            add_rival_value(c, f, f->verdict.best_builtin, as_loss);
    }
    if (!as_loss) {
        chart_add_curve(c, "floor", BOUND_CURVE, 0);
        for (const finding *f = points.first; f < points.end; f++)
            chart_add_value(c, f->floor_s, false);
    }
    return c;
}

static void add_charts(page *p, const overview *d, stretch points)
{
    g_autofree char *suffix =
        along_ranks(points) ? g_strdup("by-ranks") : g_strdup_printf("%d-ranks", points.first->ranks);
    g_autofree char *times_name = g_strconcat("time-", suffix, NULL), *losses_name = g_strconcat("loss-", suffix, NULL);
    g_autoptr(chart) times = chart_of(d, points, false), losses = chart_of(d, points, true);
    page_add(p, "<div class=\"pair\">\n");
    page_chart(p, times, times_name, d->on_machine ? "Time of one call." : "Time of one call, and the floor.");
    page_chart(p, losses, losses_name, "What each rival loses against the winner.");
    page_add(p, "</div>\n");
}

static void add_loss(page *p, const overview *d, const finding *f, const result *row)
{
    page_add(p, "<td class=\"n%s\">", loss_of_row(f, row) >= HEAVY_LOSS ? " bad" : "");
    page_take(p, "%s", ratio_text(d, row, f->verdict.winner));
}

static void add_point(page *p, const overview *d, const finding *f, char *label)
{
    const result *winner = f->verdict.winner, *best_builtin = f->verdict.best_builtin;
    table_row(p, label);
    table_number(p, winner ? format_duration(winner->time_s) : g_strdup("–"));
    for (int i = 0; i < d->reference_count; i++)
        add_loss(p, d, f, f->references[i]);
    if (d->has_libraries) {
        add_loss(p, d, f, best_builtin);
        page_add(p, "<small>%s</small>", best_builtin ? best_builtin->algorithm : "");
    }
    if (!d->on_machine)
        table_number(p,
                     winner && f->floor_s > 0 ? g_strdup_printf("%.2f×", winner->time_s / f->floor_s) : g_strdup("–"));
}

static void add_points(page *p, const overview *d, stretch points)
{
    add_charts(p, d, points);
    g_autofree char *caption =
        g_strconcat("Each rival's time over the winner's; 2× or more is shaded.",
                    d->has_libraries ? " The libraries are SMPI's imitations, and the best built-in is the fastest of "
                                       "all SMPI's algorithms."
                                     : "",
                    d->on_machine ? ""
                                  : " The last column is the winner's time over the floor: the most that is left "
                                    "to gain.",
                    has_unchecked_rival(d, points) ? " " UNCHECKED_LEGEND : "", NULL);
    table_begin(p, "", caption);
    table_titles(p, along_ranks(points) ? "ranks|>winner" : "size|>winner");
    for (int i = 0; i < d->reference_count; i++)
        table_title(p, d->references[i].label, true);
    table_titles(p, d->has_libraries ? ">best built-in" : "");
    table_titles(p, d->on_machine ? "" : ">over floor");
    table_body(p);
    for (const finding *f = points.first; f < points.end; f++)
        add_point(p, d, f, label_of(points, f));
    table_end(p);
    page_explain_terms(p);
}

static void add_smaller_runs(page *p, const overview *d, bool with_rivals)
{
    for (stretch s = largest_run(d); s.first > d->points;) {
        s = same_ranks(d, s.first - 1);
        g_autofree char *ranks = counted(s.first->ranks, "rank"), *title = g_strconcat("On ", ranks, NULL);
        known_terms known = page_fold(p, title, false);
        section_answers(p, d, s);
        section_patterns(p, d, s);
        if (with_rivals)
            add_points(p, d, s);
        page_end_fold(p, known);
    }
}

void section_ranking(page *p, const overview *d)
{
    stretch all = {d->points, d->points + d->count}, largest = largest_run(d);
    bool several_runs = largest.first != all.first, one_size = several_runs;
    for (const finding *f = all.first; f < all.end; f++)
        one_size &= f->bytes == all.first->bytes;
    if (one_size)
        page_add(p, "<h2>Time by rank count</h2>\n");
    else
        page_take(p, "<h2>Time by size on %s</h2>\n", counted(largest.first->ranks, "rank"));
    add_points(p, d, one_size ? all : largest);
    if (!several_runs)
        return;
    page_add(p, "<h2>Other rank counts</h2>\n");
    page_figure(p, &(figure){"winners",
                             d->reference_count == 0
                                 ? "The winning family at each point."
                                 : "The winning family at each point, and its gain over the best rival there.",
                             figure_winners, d, FULL_WIDTH});
    add_smaller_runs(p, d, !one_size);
}
