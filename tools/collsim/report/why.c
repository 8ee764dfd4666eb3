/* Sets one point's winner beside its rival, message by message. */
#include "report/figures.h"
#include "report/sections.h"
#include "support/problem.h"
#include "support/units.h"

typedef struct {
    char *name, *label;
    const char *remark;
    trace *trace;
    GArray *links;
} rerun;

static void rerun_clear(rerun *r)
{
    g_free(r->name);
    g_free(r->label);
    g_clear_pointer(&r->trace, trace_free);
    g_clear_pointer(&r->links, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rerun, rerun_clear)

const finding *point_to_explain(const overview *d, int ranks, int64_t bytes)
{
    const finding *best = NULL;
    for (const finding *f = d->points; f < d->points + d->count; f++)
        if (f->verdict.winner && (ranks < 0 || f->ranks == ranks) && (bytes < 0 || f->bytes == bytes) &&
            (!best || f->ranks > best->ranks || gain_at(f) >= gain_at(best)))
            best = f;
    return best;
}

/* Takes `name` over. Where the run cannot be shown, the page says why. */
static bool repeat(page *p, rerun *r, const study *s, const finding *f, const result *row, char *name)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *time = format_duration(time_of_row(row));
    r->name = name;
    r->remark = result_is_unchecked(row) ? " (answer not checked)" : "";
    r->label = g_strconcat(name, ", ", time, r->remark, NULL);
    /* The study's directory may have come from someone else. */
    if (kind_of_name(row->algorithm) == PLUGIN)
        failure(&error, "a report runs no plug-in's code; `collsim run --trace` records its messages");
    else
        r->trace = trace_take(s, f->ranks, f->bytes, row->algorithm, &error);
    if (r->trace && !result_is_ok(r->trace->row))
        failure(&error, "%s (%s)", status_names[r->trace->row->status], r->trace->row->reason);
    else if (r->trace && fabs(time_of_row(r->trace->row) - time_of_row(row)) > 2.5e-9)
        failure(&error, "this collsim gives it %.9f s, and the study has %.9f s", time_of_row(r->trace->row),
                time_of_row(row));
    else if (r->trace && (r->links = trace_links(r->trace, &error)))
        return true;
    note("the report has no timeline of %s: %s", name, error->message);
    page_add(p, "<p>The run of <code>%s</code> cannot be shown: %s.</p>\n", name, error->message);
    return false;
}

static char *amount(double bytes) { return g_format_size_full((guint64)bytes, G_FORMAT_SIZE_IEC_UNITS); }

static int by_arrival(const void *a, const void *b, void *first_message)
{
    const traced_message *messages = first_message;
    return COMPARE(messages[*(const int *)a].received, messages[*(const int *)b].received);
}

/* The most messages that came one after another, each sent by a rank that had received the one before. */
static int longest_chain(const trace *t)
{
    const traced_message *messages = t->messages->at;
    int count = (int)t->messages->count, longest = 0;
    g_autofree int *depth = g_new0(int, count), *reached = g_new0(int, t->bed->layout->ranks);
    g_autofree int *arrivals = g_new(int, count);
    for (int i = 0; i < count; i++)
        arrivals[i] = i;
    g_qsort_with_data(arrivals, count, sizeof(int), by_arrival, t->messages->at);
    for (int i = 0, next = 0; i < count; i++) {
        for (; next < count && messages[arrivals[next]].received <= messages[i].sent; next++) {
            int arrived = arrivals[next];
            reached[messages[arrived].to] = MAX(reached[messages[arrived].to], depth[arrived]);
        }
        depth[i] = reached[messages[i].from] + 1;
        longest = MAX(longest, depth[i]);
    }
    return longest;
}

static void add_traffic(page *p, const rerun *r)
{
    const trace *t = r->trace;
    const int *host = t->bed->placement->host_of_rank;
    double crossing_bytes = 0;
    size_t crossing = 0;
    for (const traced_message *m = t->messages->at; m < t->messages->at + t->messages->count; m++)
        if (host[m->from] != host[m->to])
            crossing++, crossing_bytes += (double)m->bytes;
    page_add(p, "<tr><td>%s%s", r->name, r->remark);
    page_take(p, "<td class=\"n\">%s", format_duration(time_of_row(t->row)));
    page_add(p, "<td class=\"n\">%zu<td class=\"n\">%d<td class=\"n\">%zu", t->messages->count, longest_chain(t),
             crossing);
    page_take(p, "<td class=\"n\">%s", amount(crossing_bytes));
    link_load busiest = r->links->len ? g_array_index(r->links, link_load, 0) : (link_load){0};
    page_take(p, "<td class=\"n\">%s", amount(busiest.bytes));
    page_add(p, "<td class=\"n\">%.0f%%\n", t->length > 0 ? 100 * busiest.seconds / t->length : 0);
}

static void add_steps(page *p, const rerun *r)
{
    const run_detail *detail = &r->trace->row->detail;
    if (detail->merges.count == 0)
        return;
    page_add(p, "<h3>Steps of %s</h3>\n", r->name);
    page_table(p, ">step|>groups|>largest group|>bytes|>time");
    for (int i = 0; i < detail->merges.count; i++) {
        const merge_step *each = &detail->merges.at[i];
        page_add(p, "<tr><td class=\"n\">%d<td class=\"n\">%d<td class=\"n\">%d", i + 1, each->groups,
                 each->largest_group);
        page_take(p, "<td class=\"n\">%s", amount((double)each->bytes));
        page_take(p, "<td class=\"n\">%s\n", format_duration(round_to_ns(each->time_s)));
    }
    page_end_table(p);
}

void section_why(page *p, const overview *d, const study *s, const finding *f)
{
    const result *winner = f->verdict.winner, *rival = f->best_reference < 0 ? NULL : f->references[f->best_reference];
    bool is_reference = rival && rival != winner;
    rival = is_reference ? rival : f->verdict.runner_up;
    g_autofree char *family = family_of(winner), *size = format_size(f->bytes);
    page_add(p, "<h2>Why <code>%s</code> wins at %s on %d rank%s</h2>\n", family, size, f->ranks,
             f->ranks == 1 ? "" : "s");
    g_auto(rerun) first = {0}, second = {0};
    if (!repeat(p, &first, s, f, winner, g_strdup(winner->algorithm)))
        return;
    int count = 1 + (rival && repeat(p, &second, s, f, rival,
                                     g_strdup(is_reference && d->has_libraries ? d->references[f->best_reference].label
                                                                               : rival->algorithm)));
    const rerun *const reruns[] = {&first, &second};
    exhibit runs[2];
    page_table(p, "|>time|>messages|>longest chain|>between hosts|>their bytes|>on the busiest link|>its use");
    for (int i = 0; i < count; i++) {
        runs[i] = (exhibit){reruns[i]->label, reruns[i]->trace, reruns[i]->links};
        add_traffic(p, reruns[i]);
    }
    page_end_table(p);
    page_add(p,
             "<p class=\"aside\">A chain is messages that follow one another, each sent after the one before arrived. "
             "A link's use is its bytes over what it could carry during the call. Near 100%%, only fewer bytes on "
             "that link would help; far below, latency and overheads set the time.</p>\n");
    page_figure(p, figure_timelines(runs, count), "timeline",
                "Each rank through the call, coloured by how far its farthest message under way goes.");
    page_figure(p, figure_links(runs, count), "links", "The busiest shared links.");
    for (int i = 0; i < count; i++)
        add_steps(p, reruns[i]);
}
