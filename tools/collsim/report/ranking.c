/* The times: curves and a table for each rank count, the map of winners, and the candidates that failed. */
#include "report/figures.h"
#include "report/sections.h"
#include "support/units.h"

enum { MOST_POINTS_NAMED = 6 };
static const double HEAVY_LOSS = 2;

static void add_loss(page *p, const finding *f, const json_t *row)
{
    double loss = loss_of_row(f, row);
    const char *unchecked = row_is(row, "checked", "too big") ? "?" : "";
    page_add(p, "<td class=\"n%s\">", loss >= HEAVY_LOSS ? " bad" : "");
    if (loss > 0)
        page_add(p, "%.2f×%s", loss, unchecked);
    else if (row_is(row, "status", "ok"))
        page_take(p, *unchecked ? "%s?" : "%s", format_duration(row_number(row, "time_s")));
    else
        page_add(p, "%s", row ? row_text(row, "status") : "–");
}

static void add_point(page *p, const digest *d, const finding *f, bool with_ranks)
{
    const json_t *winner = f->verdict.winner;
    page_add(p, with_ranks ? "<tr><td class=\"n\">%d" : "<tr>", f->ranks);
    page_take(p, "<td class=\"n\">%s", format_size(f->bytes));
    page_add(p, winner ? "<td><code>%s</code>" : "<td>none checked", row_text(winner, "algorithm"));
    page_take(p, "<td class=\"n\">%s", winner ? format_duration(time_of_row(winner)) : g_strdup("–"));
    page_add(p, winner && f->floor_s > 0 ? "<td class=\"n\">%.2f×" : "<td class=\"n\">–",
             time_of_row(winner) / f->floor_s);
    for (int i = 0; i < d->reference_count; i++)
        add_loss(p, f, f->references[i]);
    if (d->has_libraries) {
        page_add(p, "<td><code>%s</code>", row_text(f->verdict.best_builtin, "algorithm"));
        add_loss(p, f, f->verdict.best_builtin);
    }
    page_add(p, "\n");
}

static void add_points(page *p, const digest *d, stretch points)
{
    bool by_ranks = points.first->ranks != points.end[-1].ranks;
    g_autofree char *suffix = by_ranks ? g_strdup("by-ranks") : g_strdup_printf("%d-ranks", points.first->ranks);
    g_autofree char *times = g_strconcat("time-", suffix, NULL), *losses = g_strconcat("loss-", suffix, NULL);
    page_add(p, "<div class=\"pair\">\n");
    page_figure(p, figure_times(d, points), times, "Time of one call. No algorithm can beat the floor.");
    page_figure(p, figure_losses(d, points), losses,
                d->has_libraries ? "What each library loses against the winner."
                                 : "What each baseline loses against the winner.");
    page_add(p, "</div>\n");

    g_autoptr(GString) titles = g_string_new(by_ranks ? ">ranks|" : "");
    g_string_append(titles, ">size|winner|>time|>over floor");
    for (int i = 0; i < d->reference_count; i++)
        g_string_append_printf(titles, "|>%s", d->references[i].label);
    page_table(p, g_string_append(titles, d->has_libraries ? "|best built-in|>its loss" : "")->str);
    bool unchecked = false;
    for (const finding *f = points.first; f < points.end; f++) {
        add_point(p, d, f, by_ranks);
        unchecked |= row_is(f->verdict.best_builtin, "checked", "too big");
    }
    page_end_table(p);
    if (unchecked)
        page_add(p, "<p class=\"aside\">? marks a time whose answer is too big to check in memory.</p>\n");
}

void section_ranking(page *p, const digest *d)
{
    stretch all = {d->points, d->points + d->count}, largest = same_ranks(d, all.end - 1);
    bool one_size = largest.first != all.first;
    for (const finding *f = all.first; f < all.end; f++)
        one_size &= f->bytes == all.first->bytes;
    if (one_size) {
        page_add(p, "<h2>Time by rank count</h2>\n");
        add_points(p, d, all);
    } else {
        page_add(p, "<h2>Time by size on %d rank%s</h2>\n", largest.first->ranks, largest.first->ranks == 1 ? "" : "s");
        add_points(p, d, largest);
    }
    for (stretch s = largest; !one_size && s.first > all.first;) {
        s = same_ranks(d, s.first - 1);
        page_add(p, "<details><summary>On %d rank%s</summary>\n", s.first->ranks, s.first->ranks == 1 ? "" : "s");
        add_points(p, d, s);
        page_add(p, "</details>\n");
    }
    page_add(p, "<h2>Map of winners</h2>\n");
    page_figure(p, figure_winners(d), "winners",
                d->reference_count == 0 ? "The winner at each point."
                : d->has_libraries      ? "The winner at each point, and its gain over the best library there."
                                        : "The winner at each point, and its gain over the best baseline there.");
}

static void add_failure(page *p, const digest *d, const json_t *group)
{
    const json_t *first = json_array_get(group, 0);
    size_t count = json_array_size(group);
    bool everywhere = count == (size_t)d->count && count > 1;
    page_add(p, "<tr><td><code>%s</code><td>%s<td>%s", row_text(first, "algorithm"), row_text(first, "status"),
             everywhere ? "every point" : "");
    for (size_t i = 0; i < MIN(count, MOST_POINTS_NAMED) && !everywhere; i++) {
        const json_t *row = json_array_get(group, i);
        page_add(p, "%s%.0f\u00a0×\u00a0", i ? ", " : "", row_number(row, "ranks"));
        page_take(p, "%s", format_size((int64_t)row_number(row, "bytes")));
    }
    if (count > MOST_POINTS_NAMED && !everywhere)
        page_add(p, " and %zu more", count - MOST_POINTS_NAMED);
    page_add(p, "<td>%s\n", row_text(first, "reason"));
}

void section_failures(page *p, const digest *d)
{
    json_auto_t *groups = json_object();
    size_t timed = 0, pruned = 0, all = json_array_size(d->rows);
    for (size_t i = 0; i < all; i++) {
        json_t *row = json_array_get(d->rows, i);
        g_autofree char *kind = g_strconcat(row_text(row, "algorithm"), " ", row_text(row, "status"), NULL);
        if (row_is(row, "status", "ok"))
            timed++;
        else if (row_is(row, "status", "pruned"))
            pruned++;
        else
            json_array_append(list_under(groups, kind), row);
    }
    page_add(p,
             "<h2>Candidates that failed</h2>\n<p>Of %zu trials, %zu ran to their end, %zu were dropped once they were "
             "shown to be slower, and %zu failed.</p>\n",
             all, timed, pruned, all - timed - pruned);
    if (json_object_size(groups) == 0)
        return;
    page_table(p, "algorithm|status|at ranks × size|reason, at the first of those");
    const char *key;
    json_t *group;
    json_object_foreach (groups, key, group)
        add_failure(p, d, group);
    page_end_table(p);
}
