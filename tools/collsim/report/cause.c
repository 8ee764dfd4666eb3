#include "report/cause.h"

#include "support/english.h"
#include "support/units.h"
#include "words/ties.h"

/* A difference is told if it is this share of the gap, and a count if the rival's is so many times the winner's. */
static const double WORTH_TELLING = 0.2, CLEARLY_MORE = 1.1;

const char *const cost_names[COST_KINDS] = {[IN_LATENCY] = "latency",
                                            [IN_NETWORK] = "moving bytes between hosts",
                                            [IN_COPIES] = "copying inside hosts",
                                            [IN_RANKS] = "the ranks' own work"};

typedef char *formatter(double);
static char *format_count(double count) { return g_strdup_printf("%.0f", count); }

/* Cites the two figures. False if the winner's is not clearly the less. */
static bool compare(GString *text, const char *before, const char *after, formatter *format, double ours, double theirs)
{
    if (theirs <= ours * CLEARLY_MORE)
        return false;
    g_autofree char *own = format(ours), *other = format(theirs);
    g_string_append_printf(text, ": %s %s%s, against %s", before, own, after, other);
    return true;
}

static bool cite_network(GString *text, const traced_run *w, const traced_run *r)
{
    link_load ours = traced_run_busiest_link(w), theirs = traced_run_busiest_link(r);
    if (theirs.seconds > ours.seconds * CLEARLY_MORE &&
        compare(text, "its busiest link carries", "", format_amount, ours.bytes, theirs.bytes)) {
        g_string_append_printf(text, " on the link %s", theirs.owner);
        return true;
    }
    if (compare(text, "its busiest link is busy for", "", format_duration, ours.seconds, theirs.seconds) ||
        compare(text, "it sends", " between hosts", format_amount, w->crossing_bytes, r->crossing_bytes))
        return true;
    if (w->trace->length <= 0 || ours.seconds <= 0)
        return false;
    g_string_append_printf(
        text,
        ": it moves no fewer, but while other work goes on, so its busiest link is in use for %.0f%% "
        "of the call, against %.0f%%",
        100 * ours.seconds / w->trace->length, 100 * theirs.seconds / r->trace->length);
    return true;
}

static bool cite(GString *text, cost_kind kind, const traced_run *w, const traced_run *r)
{
    switch (kind) {
    case IN_LATENCY:
        return compare(text, "its chain of messages crosses the network", " times", format_count, w->path.between_hosts,
                       r->path.between_hosts) ||
               compare(text, "its chain has", " messages", format_count, w->path.messages, r->path.messages);
    case IN_NETWORK:
        return cite_network(text, w, r);
    case IN_COPIES:
        return compare(text, "only", " are copied one after another", format_amount, w->path.copied_bytes,
                       r->path.copied_bytes);
    default:
        return compare(text, "its busiest rank sends and receives", " messages", format_count, w->busiest_rank_messages,
                       r->busiest_rank_messages) ||
               (w->row->collective->has_operator &&
                compare(text, "no rank has to take in and reduce over", "", format_amount, w->busiest_rank_bytes,
                        r->busiest_rank_bytes)) ||
               compare(text, "its chain has", " messages", format_count, w->path.messages, r->path.messages);
    }
}

/* Where the amounts are alike, the time is saved by how they are arranged. */
static const char *const arrangements[COST_KINDS] = {
    [IN_LATENCY] = ", since as many messages follow one another but on shorter routes",
    [IN_NETWORK] = ", though it moves no fewer bytes: its messages wait less for links",
    [IN_COPIES] = ", though it copies no less: its copies wait less for one another",
    [IN_RANKS] = ", though they have no less to do: more of it happens while messages travel"};

static cost_kind greatest(const double *seconds)
{
    cost_kind most = 0;
    for (cost_kind kind = 0; kind < COST_KINDS; kind++)
        most = seconds[kind] > seconds[most] ? kind : most;
    return most;
}

static void tell_saving(GString *text, const traced_run *w, const traced_run *r)
{
    double saved[COST_KINDS], gap = traced_run_time(r) - traced_run_time(w);
    for (cost_kind kind = 0; kind < COST_KINDS; kind++)
        saved[kind] = r->path.seconds[kind] - w->path.seconds[kind];
    g_autofree char *whole = format_duration(gap);
    g_string_append_printf(text, "It ends %s before %s.", whole, r->title);
    for (int told = 0; told == 0 || saved[greatest(saved)] >= WORTH_TELLING * gap; told++) {
        cost_kind kind = greatest(saved);
        g_autofree char *part = format_duration(saved[kind]);
        g_string_append_printf(text, told ? " It also saves %s in %s" : " It saves the most, %s, in %s", part,
                               cost_names[kind]);
        if (!cite(text, kind, w, r))
            g_string_append(text, arrangements[kind]);
        g_string_append_c(text, '.');
        saved[kind] = 0;
    }
    for (cost_kind kind = 0; kind < COST_KINDS; kind++) {
        g_autofree char *part = format_duration(-saved[kind]);
        if (-saved[kind] >= WORTH_TELLING * gap)
            g_string_append_printf(text, " For that it spends %s more in %s.", part, cost_names[kind]);
    }
}

static void tell_limit(GString *text, const traced_run *w)
{
    cost_kind kind = greatest(w->path.seconds);
    if (traced_run_time(w) <= 0)
        return;
    g_string_append_printf(text, "%sOf its own time, the greatest part (%.0f%%) is %s.", text->len ? " " : "",
                           100 * w->path.seconds[kind] / traced_run_time(w), cost_names[kind]);
}

char *cause_of_win(const traced_run *winner, const traced_run *rival)
{
    GString *text = g_string_new(NULL);
    if (rival && times_tie(winner->row->time_s, rival->row->time_s, false))
        g_string_append_printf(text, "It takes the same time as %s, so neither wins.", rival->title);
    else if (rival && rival->row->time_s < winner->row->time_s)
        g_string_append_printf(text, "It is named only because the answer of %s, which is faster, was not checked.",
                               rival->title);
    else if (rival && traced_run_time(rival) <= traced_run_time(winner))
        g_string_append_printf(text, "It beats %s in the study, but not in the one call that is shown here.",
                               rival->title);
    else if (rival)
        tell_saving(text, winner, rival);
    tell_limit(text, winner);
    return g_string_free(text, false);
}
