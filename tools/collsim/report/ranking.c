/* The winners beside their rivals: curves and a table for each rank count, and the map of winners. */
#include "report/chart.h"
#include "report/figures.h"
#include "report/sections.h"
#include "report/tables.h"
#include "support/english.h"
#include "support/units.h"

static const double HEAVY_LOSS = 2;

static bool along_ranks(point_range points) { return points.first->ranks != points.end[-1].ranks; }

static char *label_of(point_range points, const point_summary *f)
{
    return along_ranks(points) ? g_strdup_printf("%d", f->ranks) : format_size(f->bytes);
}

static void add_rival_value(chart *c, const point_summary *f, const result *row, bool as_loss)
{
    chart_add_value(c, as_loss ? loss_of_row(f, row) : time_of_row(row), result_is_unchecked(row));
}

static chart *chart_of(const overview *view, point_range points, bool as_loss)
{
    chart *c = chart_new(along_ranks(points) ? "ranks" : "bytes per rank",
                         as_loss            ? "time over that of the winner"
                         : view->on_machine ? "measured time"
                                            : "simulated time",
                         as_loss);
    for (const point_summary *f = points.first; f < points.end; f++)
        chart_add_place(c, along_ranks(points) ? f->ranks : (double)f->bytes, label_of(points, f));
    if (!as_loss || view->reference_count > 0) {
        chart_add_curve(c, "winner", LEADING_CURVE, 0);
        for (const point_summary *f = points.first; f < points.end; f++)
            add_rival_value(c, f, f->verdict.winner, as_loss);
    }
    for (int i = 0; i < view->reference_count; i++) {
        chart_add_curve(c, view->references[i].label, RIVAL_CURVE, i);
        for (const point_summary *f = points.first; f < points.end; f++)
            add_rival_value(c, f, f->references[i], as_loss);
    }
    if (view->has_libraries) {
        chart_add_curve(c, "best built-in", RIVAL_CURVE, MOST_REFERENCES);
        for (const point_summary *f = points.first; f < points.end; f++)
            add_rival_value(c, f, f->verdict.best_builtin, as_loss);
    }
    if (!as_loss) {
        chart_add_curve(c, "floor", BOUND_CURVE, 0);
        for (const point_summary *f = points.first; f < points.end; f++)
            chart_add_value(c, f->floor_s, false);
    }
    return c;
}

static void add_charts(page *p, const overview *view, point_range points)
{
    g_autofree char *suffix =
        along_ranks(points) ? g_strdup("by-ranks") : g_strdup_printf("%d-ranks", points.first->ranks);
    g_autofree char *times_name = g_strconcat("time-", suffix, NULL), *losses_name = g_strconcat("loss-", suffix, NULL);
    g_autoptr(chart) times = chart_of(view, points, false), losses = chart_of(view, points, true);
    page_add(p, "<div class=\"pair\">\n");
    page_chart(p, times, times_name, view->on_machine ? "Time of one call." : "Time of one call, and the floor.");
    page_chart(p, losses, losses_name, "What each rival loses against the winner.");
    page_add(p, "</div>\n");
}

static void add_loss(page *p, const overview *view, const point_summary *f, const result *row)
{
    page_add(p, "<td class=\"n%s\">", loss_of_row(f, row) >= HEAVY_LOSS ? " bad" : "");
    page_take(p, "%s", ratio_text(view, row, f->verdict.winner));
}

static void add_point(page *p, const overview *view, const point_summary *f, char *label)
{
    const result *winner = f->verdict.winner, *best_builtin = f->verdict.best_builtin;
    table_row(p, label);
    table_number(p, winner ? format_duration(winner->time_s) : g_strdup("–"));
    for (int i = 0; i < view->reference_count; i++)
        add_loss(p, view, f, f->references[i]);
    if (view->has_libraries) {
        add_loss(p, view, f, best_builtin);
        page_add(p, "<small>%s</small>", best_builtin ? best_builtin->algorithm : "");
    }
    if (!view->on_machine)
        table_number(p,
                     winner && f->floor_s > 0 ? g_strdup_printf("%.2f×", winner->time_s / f->floor_s) : g_strdup("–"));
}

static void add_points(page *p, const overview *view, point_range points)
{
    add_charts(p, view, points);
    g_autofree char *caption = g_strconcat(
        "Each rival's time over the winner's; 2× or more is shaded.",
        view->has_libraries ? " The libraries are SMPI's imitations, and the best built-in is the fastest of "
                              "all SMPI's algorithms."
                            : "",
        view->on_machine ? ""
                         : " The last column is the winner's time over the floor: the most that is left "
                           "to gain.",
        has_unchecked_rival(view, points) ? " " UNCHECKED_LEGEND : "", NULL);
    table_begin(p, "", caption);
    table_titles(p, along_ranks(points) ? "ranks|>winner" : "size|>winner");
    for (int i = 0; i < view->reference_count; i++)
        table_title(p, view->references[i].label, true);
    table_titles(p, view->has_libraries ? ">best built-in" : "");
    table_titles(p, view->on_machine ? "" : ">over floor");
    table_body(p);
    for (const point_summary *f = points.first; f < points.end; f++)
        add_point(p, view, f, label_of(points, f));
    table_end(p);
    page_explain_terms(p);
}

static void add_smaller_runs(page *p, const overview *view, bool with_rivals)
{
    for (point_range s = largest_run(view); s.first > view->points;) {
        s = same_ranks(view, s.first - 1);
        g_autofree char *ranks = counted(s.first->ranks, "rank"), *title = g_strconcat("On ", ranks, NULL);
        known_terms known = page_fold(p, title, false);
        section_answers(p, view, s);
        section_patterns(p, view, s);
        if (with_rivals)
            add_points(p, view, s);
        page_end_fold(p, known);
    }
}

void section_ranking(page *p, const overview *view)
{
    point_range all = {view->points, view->points + view->count}, largest = largest_run(view);
    bool several_runs = largest.first != all.first, one_size = several_runs;
    for (const point_summary *f = all.first; f < all.end; f++)
        one_size &= f->bytes == all.first->bytes;
    if (one_size)
        page_add(p, "<h2>Time by rank count</h2>\n");
    else
        page_take(p, "<h2>Time by size on %s</h2>\n", counted(largest.first->ranks, "rank"));
    add_points(p, view, one_size ? all : largest);
    if (!several_runs)
        return;
    page_add(p, "<h2>Other rank counts</h2>\n");
    page_figure(p, &(figure){"winners",
                             view->reference_count == 0
                                 ? "The winning family at each point."
                                 : "The winning family at each point, and its gain over the best rival there.",
                             figure_winners, view, FULL_WIDTH});
    add_smaller_runs(p, view, !one_size);
}
