#include "report/side_by_side.h"

#include "export/timings.h"
#include "report/chart.h"
#include "report/tables.h"
#include "support/english.h"
#include "support/number_list.h"
#include "support/units.h"
#include "words/ties.h"

#define COLUMN(l, i) (&g_array_index((l)->columns, column, i))
#define SIZE(l, i) g_array_index((l)->sizes, int64_t, i)

static void study_columns_free(void *item)
{
    study_columns *l = item;
    g_array_unref(l->columns);
    g_array_unref(l->sizes);
    g_free(l);
}

/* `ranks` is 0 for each study's largest. NULL if one lacks them. */
static study_columns *columns_on(const GPtrArray *studies, int ranks)
{
    study_columns *l = g_new(study_columns, 1);
    *l = (study_columns){g_array_new(false, false, sizeof(column)), g_array_new(false, false, sizeof(int64_t))};
    for (guint i = 0; i < studies->len; i++) {
        const overview *view = studies->pdata[i];
        const point_summary *last = view->points + view->count - 1;
        while (ranks > 0 && last > view->points && last->ranks > ranks)
            last--;
        if (ranks > 0 && last->ranks != ranks) {
            study_columns_free(l);
            return NULL;
        }
        column added = {view, same_ranks(view, last)};
        g_array_append_val(l->columns, added);
        for (const point_summary *f = added.points.first; f < added.points.end; f++)
            numbers_insert(l->sizes, f->bytes);
    }
    return l;
}

GPtrArray *columns_by_ranks(const GPtrArray *studies)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(study_columns_free);
    const GArray *ranks = ((const overview *)studies->pdata[0])->study->ranks;
    for (guint i = ranks->len; i-- > 0;) {
        study_columns *l = columns_on(studies, (int)g_array_index(ranks, int64_t, i));
        if (l)
            g_ptr_array_add(all, l);
    }
    if (all->len == 0)
        g_ptr_array_add(all, columns_on(studies, 0));
    return all;
}

static const result *winner_at(const column *c, int64_t bytes)
{
    for (const point_summary *f = c->points.first; f < c->points.end; f++)
        if (f->bytes == bytes)
            return f->verdict.winner;
    return NULL;
}

static bool have_same_ranks(const study_columns *l)
{
    bool same = true;
    for (guint i = 1; i < l->columns->len; i++)
        same &= COLUMN(l, i)->points.first->ranks == COLUMN(l, 0)->points.first->ranks;
    return same;
}

static bool any_measured(const study_columns *l)
{
    bool any = false;
    for (guint i = 0; i < l->columns->len; i++)
        any |= COLUMN(l, i)->overview->on_machine;
    return any;
}

static char *title_of(const study_columns *l, const column *c)
{
    g_autofree char *ranks = counted(c->points.first->ranks, "rank");
    return have_same_ranks(l) ? g_strdup(c->overview->label) : g_strdup_printf("%s (%s)", c->overview->label, ranks);
}

/* Each study's geometric mean time over the sizes that all have. Gives their number. */
static int mean_times(const study_columns *l, double *means)
{
    int shared = 0;
    for (guint size = 0; size < l->sizes->len; size++) {
        bool in_all = true;
        for (guint i = 0; i < l->columns->len; i++)
            in_all &= time_of_row(winner_at(COLUMN(l, i), SIZE(l, size))) > 0;
        for (guint i = 0; in_all && i < l->columns->len; i++)
            means[i] += log(time_of_row(winner_at(COLUMN(l, i), SIZE(l, size))));
        shared += in_all;
    }
    for (guint i = 0; shared > 0 && i < l->columns->len; i++)
        means[i] = exp(means[i] / shared);
    return shared;
}

void side_by_side_verdict(page *p, const study_columns *l)
{
    g_autofree double *means = g_new0(double, l->columns->len);
    int shared = mean_times(l, means);
    page_add(p, "<p class=\"advice\">For %s", COLUMN(l, 0)->overview->study->variant.collective->name);
    if (have_same_ranks(l))
        page_take(p, " on %s", counted(COLUMN(l, 0)->points.first->ranks, "rank"));
    if (shared == 0) {
        page_add(p, ", there is no size at which all the studies have a time, so none is called the fastest.</p>\n");
        return;
    }
    double least = INFINITY;
    for (guint i = 0; i < l->columns->len; i++)
        least = fmin(least, means[i]);
    g_autoptr(GPtrArray) fastest = phrase_list_new(), others = phrase_list_new();
    for (guint i = 0; i < l->columns->len; i++) {
        g_autofree char *title = title_of(l, COLUMN(l, i));
        if (times_tie(means[i], least, any_measured(l)))
            g_ptr_array_add(fastest, g_steal_pointer(&title));
        else
            g_ptr_array_add(others, g_strdup_printf("%.2f× as fast as %s", means[i] / least, title));
    }
    page_take(p, ", <b>%s</b>", phrase_list_text(fastest));
    page_add(p, "%s%s", fastest->len > 1 ? " tie" : " is the fastest", shared > 1 ? " on average" : "");
    if (shared < (int)l->sizes->len)
        page_take(p, ", over the %s that all have", counted(shared, "size"));
    if (others->len > 0)
        page_take(p, ": %s", phrase_list_text(others));
    page_add(p, ". Each runs its own winners.</p>\n");
}

static void begin_table(page *p, const study_columns *l, const char *caption, guint first_column)
{
    table_begin(p, "", caption);
    table_title(p, "size", false);
    for (guint i = first_column; i < l->columns->len; i++) {
        g_autofree char *title = title_of(l, COLUMN(l, i));
        table_title(p, title, true);
    }
    table_body(p);
}

static void add_times_at(page *p, const study_columns *l, int64_t bytes)
{
    double least = INFINITY;
    int fastest = 0;
    for (guint i = 0; i < l->columns->len; i++)
        if (winner_at(COLUMN(l, i), bytes))
            least = fmin(least, winner_at(COLUMN(l, i), bytes)->time_s);
    for (guint i = 0; i < l->columns->len; i++)
        fastest +=
            winner_at(COLUMN(l, i), bytes) && times_tie(winner_at(COLUMN(l, i), bytes)->time_s, least, any_measured(l));
    table_row(p, format_size(bytes));
    for (guint i = 0; i < l->columns->len; i++) {
        const result *winner = winner_at(COLUMN(l, i), bytes);
        bool is_fastest = winner && times_tie(winner->time_s, least, any_measured(l));
        page_add(p, is_fastest ? "<td class=\"n good\">" : "<td class=\"n\">");
        page_take(p, "%s", winner ? format_duration(winner->time_s) : g_strdup("–"));
        if (is_fastest)
            page_add(p, "<small>%s</small>", fastest > 1 ? "tie" : "fastest");
        else if (winner && least > 0)
            page_add(p, "<small>%.2f×</small>", winner->time_s / least);
    }
}

void side_by_side_times(page *p, const study_columns *l)
{
    begin_table(p, l, "The time of each study's own winner, and below it that time over the fastest study's.", 0);
    for (guint size = 0; size < l->sizes->len; size++)
        add_times_at(p, l, SIZE(l, size));
    table_end(p);
    page_explain_terms(p);
}

void side_by_side_chart(page *p, const study_columns *l)
{
    const column *first = COLUMN(l, 0);
    g_autoptr(chart) c = chart_new("bytes per rank", "time of the winner", false);
    for (guint size = 0; size < l->sizes->len; size++)
        chart_add_place(c, (double)SIZE(l, size), format_size(SIZE(l, size)));
    for (guint i = 0; i < l->columns->len; i++) {
        g_autofree char *title = title_of(l, COLUMN(l, i));
        chart_add_curve(c, title, RIVAL_CURVE, (int)i);
        for (guint size = 0; size < l->sizes->len; size++)
            chart_add_value(c, time_of_row(winner_at(COLUMN(l, i), SIZE(l, size))), false);
    }
    g_autofree char *name = g_strdup_printf("compare-%s-%d-ranks", first->overview->study->variant.collective->name,
                                            first->points.first->ranks);
    page_add(p, "<div class=\"pair\">\n");
    page_chart(p, c, name, "Time of one call with each study's own winners.");
    page_add(p, "</div>\n");
}

/* What the study has no time for is simulated, if that is allowed. */
static char *carried_cell(const column *to, timings *known, const result *carried, int64_t bytes)
{
    const overview *view = to->overview;
    const result *own = winner_at(to, bytes);
    if (!own || !carried)
        return g_strdup("–");
    if (g_str_equal(own->algorithm, carried->algorithm))
        return g_strdup("the same");
    for (guint i = 0; i < view->rows->len; i++) {
        const result *row = result_at(view->rows, i);
        if (row->ranks == own->ranks && row->bytes == bytes && row->status != STATUS_PRUNED &&
            g_str_equal(row->algorithm, carried->algorithm))
            return ratio_text(view, row, own);
    }
    bool is_real_or_own_code =
        kind_of_name(carried->algorithm) == PLUGIN || g_str_equal(carried->algorithm, LIBRARY_ALGORITHM);
    if (view->on_machine || !view->may_simulate || is_real_or_own_code)
        return g_strdup("not timed");
    result timed = {.algorithm = carried->algorithm,
                    .checked = CHECKED_BY_PROOF,
                    .time_s = timings_of(known, bytes, carried->algorithm, INFINITY)};
    g_clear_error(&known->error);
    return isfinite(timed.time_s) ? ratio_text(view, &timed, own) : g_strdup("does not run");
}

void side_by_side_carried(page *p, const study_columns *l)
{
    g_autofree char *caption = g_strdup_printf(
        "What it costs to keep the winners of %s: their time in each other study, over that of its own.",
        COLUMN(l, 0)->overview->label);
    begin_table(p, l, caption, 1);
    for (guint size = 0; size < l->sizes->len; size++) {
        table_row(p, format_size(SIZE(l, size)));
        for (guint i = 1; i < l->columns->len; i++) {
            const column *to = COLUMN(l, i);
            g_auto(timings) known = timings_new(to->overview->study, to->points.first->ranks, to->overview->rows);
            table_number(p, carried_cell(to, &known, winner_at(COLUMN(l, 0), SIZE(l, size)), SIZE(l, size)));
        }
    }
    table_end(p);
}
