/* Each size's winner: by name, in words and drawn. */
#include "output/arrival_table.h"
#include "report/gallery.h"
#include "report/sections.h"
#include "report/tables.h"
#include "support/english.h"
#include "support/units.h"
#include "words/ties.h"

enum { MOST_TIES_NAMED = 3 };

static call_shape call_at(const overview *view, const point_summary *f)
{
    return variant_shape(&view->study->variant, f->ranks, f->bytes);
}

static void add_ties(page *p, const overview *view, const point_summary *f)
{
    g_autoptr(GPtrArray) names = phrase_list_new();
    int count = 0;
    for (guint i = f->verdict.first; i < f->verdict.end; i++) {
        const result *row = result_at(view->rows, i), *winner = f->verdict.winner;
        if (row == winner || !result_is_ok(row) || !times_tie(row->time_s, winner->time_s, view->on_machine))
            continue;
        if (++count <= MOST_TIES_NAMED)
            g_ptr_array_add(names, g_strdup(row->algorithm));
    }
    if (count > MOST_TIES_NAMED)
        g_ptr_array_add(names, g_strdup_printf("%d more", count - MOST_TIES_NAMED));
    if (count > 0)
        page_take(p, "<small><b>Ties with</b> %s.</small>", phrase_list_text(names));
}

static void add_winner(page *p, const advice *a, const point_summary *f, const level_map *map)
{
    const overview *view = a->overview;
    const result *winner = f->verdict.winner, *given = advised_row(a, f);
    if (!winner) {
        page_add(p, "<td>none checked");
        return;
    }
    page_add(p, "<td><code>%s</code>", winner->algorithm);
    page_take(p, "<small>%s</small>", algorithm_words(winner->algorithm, map, call_at(view, f)));
    add_ties(p, view, f);
    if (given && !times_tie(given->time_s, winner->time_s, false)) {
        page_add(p, "<small>A program gets <code>%s</code> instead", given->algorithm);
        page_take(p, ", which takes %s.</small>", format_duration(given->time_s));
    }
}

static char *gain_text(const overview *view, const result *rival, const result *winner)
{
    return rival && rival == winner ? g_strdup("none") : ratio_text(view, rival, winner);
}

static char *answers_caption(const overview *view, point_range points, int rival)
{
    GString *text = g_string_new("The fastest right answer at each size, in bytes a rank. Time is ");
    g_string_append_printf(text, "%s, %s.", view->on_machine ? "measured" : "simulated",
                           view->study->arrival.law == TOGETHER ? "for one call"
                                                                : "from the last arrival to the last return");
    if (rival >= 0)
        g_string_append_printf(text, " Gain is the time of %s over the winner's.", view->references[rival].title);
    bool any_unchecked = false;
    for (const point_summary *f = points.first; f < points.end && rival >= 0; f++)
        any_unchecked |= result_is_unchecked(f->references[rival]);
    return g_string_free(g_string_append(text, any_unchecked ? " ? marks a rival whose answer was not checked." : ""),
                         false);
}

static void add_arrival(page *p, const overview *view, point_range points)
{
    g_autofree char *skew = arrival_words(&view->study->arrival);
    if (!skew)
        return;
    g_autoptr(GArray) verdicts = g_array_new(false, false, sizeof(verdict));
    for (const point_summary *f = points.first; f < points.end; f++)
        g_array_append_val(verdicts, f->verdict);
    g_autofree char *caption = g_strdup_printf(
        "Ranks do not arrive together: %s. A draw is one set of arrival times, and the times above are means over the "
        "draws. “In the call” is a rank's mean time there under the winner, with its wait for the others. The last two "
        "columns give the algorithm for which that is least.",
        skew);
    grid g = arrival_grid(view->rows, verdicts);
    table_of_grid(p, caption, g.alignment, g.cells, 1);
}

void section_answers(page *p, const overview *view, point_range points)
{
    const level_map *map = overview_map(view, points.first->ranks, &p->error);
    if (!map)
        return;
    advice a = advice_of(view);
    int rival = best_reference_over(view, points);
    g_autofree char *caption = answers_caption(view, points, rival);
    table_begin(p, "answers", caption);
    table_titles(p, rival >= 0 ? "size|winner|>time|>gain" : "size|winner|>time");
    table_body(p);
    for (const point_summary *f = points.first; f < points.end; f++) {
        table_row(p, format_size(f->bytes));
        add_winner(p, &a, f, map);
        table_number(p, f->verdict.winner ? format_duration(f->verdict.winner->time_s) : g_strdup("–"));
        if (rival >= 0)
            table_number(p, gain_text(view, f->references[rival], f->verdict.winner));
    }
    table_end(p);
    add_arrival(p, view, points);
    page_explain_terms(p);
}

void section_patterns(page *p, const overview *view, point_range points)
{
    const level_map *map = overview_map(view, points.first->ranks, &p->error);
    g_autoptr(GPtrArray) picks = picks_new();
    for (const point_summary *f = points.first; map && f < points.end; f++)
        if (f->verdict.winner)
            picks_add(picks, f->verdict.winner->algorithm, map, call_at(view, f), f->bytes);
    page_gallery(
        p, &(gallery){map, &view->study->variant, .may_simulate = view->may_simulate, .known_trace = view->known_trace},
        picks);
}
