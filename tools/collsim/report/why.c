/* Sets one point's winner beside its rival, message by message. */
#include "report/cause.h"
#include "report/figures.h"
#include "report/sections.h"
#include "report/tables.h"
#include "support/english.h"
#include "support/problem.h"
#include "support/units.h"
#include "words/ties.h"

const point_summary *point_to_explain(const overview *view, int ranks, int64_t bytes)
{
    const point_summary *best = NULL;
    for (const point_summary *f = view->points; f < view->points + view->count; f++)
        if (f->verdict.winner && (ranks < 0 || f->ranks == ranks) && (bytes < 0 || f->bytes == bytes) &&
            (!best || f->ranks > best->ranks || gain_at(f) >= gain_at(best)))
            best = f;
    return best;
}

static void add_run(explanation *e, const overview *view, const result *row, const char *name, const char *title)
{
    traced_run *run = &e->runs[e->count++];
    traced_run_begin(run, row, g_strdup(name), g_strdup(title));
    const level_map *map = overview_map(view, row->ranks, &run->error);
    if (map)
        traced_run_simulate(run, view->study, map);
    if (run->error)
        note("the report has no timeline of %s: %s", name, run->error->message);
}

void explanation_prepare(explanation *e, const overview *view, const point_summary *f)
{
    const result *winner = f->verdict.winner, *runner_up = f->verdict.runner_up;
    *e = (explanation){f};
    add_run(e, view, winner, "winner", winner->algorithm);
    if (e->runs[0].error)
        return;
    const result *library = f->best_reference < 0 ? NULL : f->references[f->best_reference];
    if (library && library != winner)
        add_run(e, view, library, view->references[f->best_reference].label, view->references[f->best_reference].title);
    else if (runner_up)
        add_run(e, view, runner_up, "runner-up", runner_up->algorithm);
}

void explanation_clear(explanation *e)
{
    for (int i = 0; i < e->count; i++)
        traced_run_clear(&e->runs[i]);
}

static void begin_table(page *p, traced_runs runs, const char *caption)
{
    table_begin(p, "", caption);
    table_title(p, "", false);
    for (int i = 0; i < runs.count; i++)
        table_title(p, runs.at[i].name, true);
    table_body(p);
}

static void add_times(page *p, traced_runs runs)
{
    begin_table(p, runs,
                "Where the time goes, along the chain of messages that ends the call. The ranks' own work is the cost "
                "of sending and receiving, and arithmetic.");
    for (cost_kind kind = 0; kind < COST_KINDS; kind++) {
        table_row(p, g_strdup(cost_names[kind]));
        for (int i = 0; i < runs.count; i++)
            table_number(p, format_duration(round_to_ns(runs.at[i].path.seconds[kind])));
    }
    table_row(p, g_strdup("in all"));
    for (int i = 0; i < runs.count; i++)
        table_number(p, format_duration(traced_run_time(&runs.at[i])));
    table_end(p);
}

static char *all_messages(const traced_run *e) { return g_strdup_printf("%zu", e->trace->messages->count); }
static char *chained_messages(const traced_run *e) { return g_strdup_printf("%d", e->path.messages); }
static char *most_of_a_rank(const traced_run *e) { return g_strdup_printf("%d", e->busiest_rank_messages); }
static char *crossing_messages(const traced_run *e) { return g_strdup_printf("%zu", e->crossing); }
static char *crossing_bytes(const traced_run *e) { return format_amount(e->crossing_bytes); }
static char *busiest_bytes(const traced_run *e) { return format_amount(traced_run_busiest_link(e).bytes); }
static char *busiest_share(const traced_run *e)
{
    return g_strdup_printf("%.0f%%",
                           e->trace->length > 0 ? 100 * traced_run_busiest_link(e).seconds / e->trace->length : 0);
}

static void add_traffic(page *p, traced_runs runs)
{
    static const struct {
        const char *label;
        char *(*cell)(const traced_run *);
    } rows[] = {{"messages", all_messages},
                {"messages in that chain", chained_messages},
                {"messages of the busiest rank", most_of_a_rank},
                {"messages between hosts", crossing_messages},
                {"bytes between hosts", crossing_bytes},
                {"bytes on the busiest link", busiest_bytes},
                {"use of that link", busiest_share}};
    begin_table(p, runs,
                "What is sent. A link's use is its bytes over what it could carry during the call. Near 100%, only "
                "fewer bytes on that link would help.");
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        table_row(p, g_strdup(rows[row].label));
        for (int i = 0; i < runs.count; i++)
            table_number(p, rows[row].cell(&runs.at[i]));
    }
    table_end(p);
}

static void add_busiest_link(page *p, const traced_run *run)
{
    link_load busiest = traced_run_busiest_link(run);
    if (run->links->len == 0)
        return;
    page_add(
        p, "<p class=\"aside\">The busiest link of <code>%s</code> is the one %s, which SimGrid calls <code>%s</code>.",
        run->row->algorithm, busiest.owner, busiest.name);
    if (busiest.as_busy > 1)
        page_add(p, " It is one of %d that are equally busy.", busiest.as_busy);
    page_add(p, "</p>\n");
}

static void add_steps(page *p, const traced_run *run)
{
    const run_detail *detail = &run->trace->row->detail;
    if (detail->merges.count == 0)
        return;
    g_autofree char *caption = g_strdup_printf("Steps of %s.", run->row->algorithm);
    table_with_titles(p, caption, "step|>groups|>largest group|>bytes|>time");
    for (int i = 0; i < detail->merges.count; i++) {
        const merge_step *each = &detail->merges.at[i];
        table_row(p, g_strdup_printf("%d", i + 1));
        page_add(p, "<td class=\"n\">%d<td class=\"n\">%d", each->groups, each->largest_group);
        table_number(p, format_amount((double)each->bytes));
        table_number(p, format_duration(round_to_ns(each->time_s)));
    }
    table_end(p);
}

static void add_heading(page *p, const explanation *e)
{
    const result *winner = e->runs[0].row;
    g_autofree char *family = family_of(winner), *size = format_size(winner->bytes);
    g_autofree char *ranks = counted(winner->ranks, "rank");
    bool ties = e->count > 1 && times_tie(winner->time_s, e->runs[1].row->time_s, false);
    page_add(p, "<h2>Why <code>%s</code> %s at %s on %s</h2>\n", family, ties ? "ties" : "wins", size, ranks);
}

void section_why(page *p, const explanation *e)
{
    add_heading(p, e);
    traced_runs runs = {e->runs};
    for (const traced_run *run = e->runs; run < e->runs + e->count; run++)
        if (run->error)
            page_add(p, "<p>The run of <code>%s</code> cannot be shown: %s.</p>\n", run->row->algorithm,
                     run->error->message);
        else
            runs.count++;
    if (runs.count == 0)
        return;
    page_take(p, "<p id=\"reason\">%s</p>\n", cause_of_win(&runs.at[0], runs.count > 1 ? &runs.at[1] : NULL));
    if (runs.at->row->has_arrival)
        page_add(p, "<p class=\"aside\">This is the last draw of arrivals. Times count from its last arrival, and the "
                    "timeline from its first.</p>\n");
    page_add(p, "<div class=\"pair\"><div>\n");
    add_times(p, runs);
    page_add(p, "</div><div>\n");
    add_traffic(p, runs);
    page_add(p, "</div></div>\n");
    page_figure(p, &(figure){"timeline",
                             "Each rank through the call, coloured by how far its farthest message under way goes.",
                             figure_timelines, &runs, FULL_WIDTH});
    page_figure(p, &(figure){"links", "The busiest shared links. One bar stands for all that are equally busy.",
                             figure_links, &runs, FULL_WIDTH});
    for (int i = 0; i < runs.count; i++)
        add_busiest_link(p, &runs.at[i]);
    for (int i = 0; i < runs.count; i++)
        add_steps(p, &runs.at[i]);
    page_explain_terms(p);
}
