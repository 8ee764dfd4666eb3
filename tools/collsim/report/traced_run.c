#include "report/traced_run.h"

#include "support/problem.h"

/* What the order of simultaneous messages has been seen to change. */
static const double MOST_DRIFT = 0.05;

/* SMPI takes seconds on more. */
enum { MOST_RANKS_SIMULATED = 128 };

void traced_run_begin(traced_run *e, const result *row, char *name, char *title)
{
    *e = (traced_run){name, title, row};
}

void traced_run_clear(traced_run *e)
{
    g_free(e->name);
    g_free(e->title);
    g_clear_error(&e->error);
    g_clear_pointer(&e->trace, trace_free);
    g_clear_pointer(&e->links, g_array_unref);
}

/* As the study ran it, unless that would take long: it takes shortcuts for all that the user did not name. */
static trace_method method_for(const result *row, const study *s)
{
    if (row->timed_by == TIMED_BY_PLAYER || row->ranks > MOST_RANKS_SIMULATED)
        return TRACE_PLAYED;
    bool is_named = s->algorithms && g_strv_contains((const char *const *)s->algorithms, row->algorithm);
    return s->exhaustive || is_named ? TRACE_EXACTLY : TRACE_SIMULATED;
}

static bool repeat(traced_run *e, const study *s)
{
    const result *row = e->row;
    if (kind_of_name(row->algorithm) == PLUGIN)
        return failure(&e->error, PLUGINS_ARE_NOT_RUN);
    if (!(e->trace = trace_take(s, row->ranks, row->bytes, row->algorithm, method_for(row, s), &e->error)))
        return false;
    const result *again = e->trace->row;
    if (!result_is_ok(again))
        return failure(&e->error, "%s (%s)", status_names[again->status], again->reason);
    return fabs(again->time_s - row->time_s) <= MOST_DRIFT * row->time_s ||
           failure(&e->error, "this collsim gives it %.9f s, and the study has %.9f s", again->time_s, row->time_s);
}

static void count_traffic(traced_run *e)
{
    const int *host = e->map->placement.host_of_rank;
    g_autofree int *handled = g_new0(int, e->row->ranks);
    g_autofree double *received = g_new0(double, e->row->ranks);
    const message_trace *all = e->trace->messages;
    for (const traced_message *m = all->at; m < all->at + all->count; m++) {
        handled[m->from]++;
        handled[m->to]++;
        received[m->to] += (double)m->bytes;
        e->crossing += host[m->from] != host[m->to];
        e->crossing_bytes += host[m->from] != host[m->to] ? (double)m->bytes : 0;
    }
    for (int rank = 0; rank < e->row->ranks; rank++) {
        e->busiest_rank_messages = MAX(e->busiest_rank_messages, handled[rank]);
        e->busiest_rank_bytes = fmax(e->busiest_rank_bytes, received[rank]);
    }
}

void traced_run_simulate(traced_run *e, const study *s, const level_map *map)
{
    e->map = map;
    if (!repeat(e, s) || !(e->links = trace_links(e->trace, map, &e->error)))
        return;
    e->path = critical_path_of(e->trace);
    count_traffic(e);
}
