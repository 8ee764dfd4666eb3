/* The times: curves and a table for each rank count, the map of winners, and the candidates that failed. */
#include "report/figures.h"
#include "report/sections.h"
#include "support/units.h"

enum { MOST_POINTS_NAMED = 6 };
static const double HEAVY_LOSS = 2;

static void add_loss(page *p, const finding *f, const result *row)
{
    double loss = loss_of_row(f, row);
    const char *unchecked = result_mark(row);
    page_add(p, "<td class=\"n%s\">", loss >= HEAVY_LOSS ? " bad" : "");
    if (loss > 0)
        page_add(p, "%.2f×%s", loss, unchecked);
    else if (result_is_ok(row))
        page_take(p, *unchecked ? "%s?" : "%s", format_duration(row->time_s));
    else
        page_add(p, "%s", row ? status_names[row->status] : "–");
}

static void add_point(page *p, const overview *d, const finding *f, bool with_ranks)
{
    const result *winner = f->verdict.winner;
    page_add(p, with_ranks ? "<tr><td class=\"n\">%d" : "<tr>", f->ranks);
    page_take(p, "<td class=\"n\">%s", format_size(f->bytes));
    page_add(p, winner ? "<td><code>%s</code>" : "<td>none checked", winner ? winner->algorithm : "");
    page_take(p, "<td class=\"n\">%s", winner ? format_duration(time_of_row(winner)) : g_strdup("–"));
    if (!d->on_machine)
        page_add(p, winner && f->floor_s > 0 ? "<td class=\"n\">%.2f×" : "<td class=\"n\">–",
                 time_of_row(winner) / f->floor_s);
    for (int i = 0; i < d->reference_count; i++)
        add_loss(p, f, f->references[i]);
    if (d->has_libraries) {
        page_add(p, "<td><code>%s</code>", f->verdict.best_builtin ? f->verdict.best_builtin->algorithm : "");
        add_loss(p, f, f->verdict.best_builtin);
    }
    page_add(p, "\n");
}

static void add_points(page *p, const overview *d, stretch points)
{
    bool by_ranks = points.first->ranks != points.end[-1].ranks;
    g_autofree char *suffix = by_ranks ? g_strdup("by-ranks") : g_strdup_printf("%d-ranks", points.first->ranks);
    g_autofree char *times = g_strconcat("time-", suffix, NULL), *losses = g_strconcat("loss-", suffix, NULL);
    page_add(p, "<div class=\"pair\">\n");
    page_figure(p, figure_times(d, points), times,
                d->on_machine ? "Time of one call." : "Time of one call. No algorithm can beat the floor.");
    page_figure(p, figure_losses(d, points), losses,
                d->has_libraries ? "What each library loses against the winner."
                                 : "What each baseline loses against the winner.");
    page_add(p, "</div>\n");

    g_autoptr(GString) titles = g_string_new(by_ranks ? ">ranks|" : "");
    g_string_append(titles, d->on_machine ? ">size|winner|>time" : ">size|winner|>time|>over floor");
    for (int i = 0; i < d->reference_count; i++)
        g_string_append_printf(titles, "|>%s", d->references[i].label);
    page_table(p, g_string_append(titles, d->has_libraries ? "|best built-in|>its loss" : "")->str);
    for (const finding *f = points.first; f < points.end; f++)
        add_point(p, d, f, by_ranks);
    page_end_table(p);
    if (has_unchecked_rival(d, points))
        page_add(p, "<p class=\"aside\">%s</p>\n", UNCHECKED_LEGEND);
}

void section_ranking(page *p, const overview *d)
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

static void add_failure(page *p, const overview *d, const result_list *group)
{
    const result *first = result_at(group, 0);
    bool everywhere = group->len == (guint)d->count && group->len > 1;
    page_add(p, "<tr><td><code>%s</code><td>%s<td>%s", first->algorithm, status_names[first->status],
             everywhere ? "every point" : "");
    for (guint i = 0; i < MIN(group->len, MOST_POINTS_NAMED) && !everywhere; i++) {
        page_add(p, "%s%d\u00a0×\u00a0", i ? ", " : "", result_at(group, i)->ranks);
        page_take(p, "%s", format_size(result_at(group, i)->bytes));
    }
    if (group->len > MOST_POINTS_NAMED && !everywhere)
        page_add(p, " and %u more", group->len - MOST_POINTS_NAMED);
    page_add(p, "<td>%s\n", first->reason);
}

void section_failures(page *p, const overview *d)
{
    guint timed = 0, pruned = 0, all = d->rows->len;
    for (guint i = 0; i < all; i++) {
        timed += result_at(d->rows, i)->status == STATUS_OK;
        pruned += result_at(d->rows, i)->status == STATUS_PRUNED;
    }
    page_add(p, "<h2>Candidates that failed</h2>\n<p>Of %u trials, %u ran to their end", all, timed);
    if (!d->on_machine)
        page_add(p, ", %u were dropped once they were shown to be slower,", pruned);
    page_add(p, " and %u failed.</p>\n", all - timed - pruned);
    g_autoptr(GPtrArray) groups = failures_by_kind(d->rows, 0, all);
    if (groups->len == 0)
        return;
    page_table(p, "algorithm|status|at ranks × size|reason, at the first of those");
    for (guint i = 0; i < groups->len; i++)
        add_failure(p, d, groups->pdata[i]);
    page_end_table(p);
}
