#include "report/critical_path.h"

static const double ROUNDING_S = 3e-9;  /* SimGrid rounds each event to a nanosecond */
static const double WORK_MARGIN = 0.03; /* a wait that is this close to the time of a reduction is taken for one */

typedef struct {
    const trace *trace;
    const layout *layout;
    const machine_costs *costs;
    int *ends; /* of the messages, by rank and then time: 2 * message at its sender, and one more at its receiver */
    int *first, *left; /* by rank: where its ends start, and the end of those that are not yet passed */
} walk;

static const traced_message *message_at(const walk *w, int end) { return &w->trace->messages->at[end / 2]; }
static bool is_receive(int end) { return end % 2; }
static int rank_at(const walk *w, int end)
{
    return is_receive(end) ? message_at(w, end)->to : message_at(w, end)->from;
}

static int by_time(const void *a, const void *b, void *w)
{
    return COMPARE(message_at(w, *(const int *)a)->received, message_at(w, *(const int *)b)->received);
}

static void index_ends(walk *w)
{
    int ranks = w->layout->ranks, count = 2 * (int)w->trace->messages->count;
    w->ends = g_new(int, count);
    w->first = g_new0(int, ranks + 1);
    for (int end = 0; end < count; end++)
        w->first[rank_at(w, end) + 1]++;
    for (int rank = 0; rank < ranks; rank++)
        w->first[rank + 1] += w->first[rank];
    w->left = g_memdup2(w->first, ranks * sizeof(int));
    for (int end = 0; end < count; end++)
        w->ends[w->left[rank_at(w, end)]++] = end;
    for (int rank = 0; rank < ranks; rank++)
        g_qsort_with_data(w->ends + w->first[rank], w->left[rank] - w->first[rank], sizeof(int), by_time, w);
}

static bool is_local(const walk *w, const traced_message *m)
{
    return w->layout->host[m->from] == w->layout->host[m->to];
}

static message_price price_of(const walk *w, const traced_message *m)
{
    return costs_of_message(w->costs, (double)m->bytes, is_local(w, m) ? WITHIN_HOST : BETWEEN_HOSTS);
}

/* The last message that the rank waited for by then, or NULL. A sender waits only for one that is not detached. */
static const traced_message *take_awaited(walk *w, int rank, double time)
{
    while (w->left[rank] > w->first[rank]) {
        int end = w->ends[--w->left[rank]];
        const traced_message *m = message_at(w, end);
        /* A sender does not wait for what the receive costs the other rank. */
        double receivers_cost = is_receive(end) ? 0 : price_of(w, m).receive;
        if (m->received < 0 || m->received > time + receivers_cost + ROUNDING_S)
            continue;
        if (is_receive(end) || !price_of(w, m).detached)
            return m;
    }
    return NULL;
}

/* Whether the message lay ready while its receiver took, and perhaps reduced, the one before. */
static bool found_receiver_busy(const walk *w, const traced_message *m)
{
    for (int i = w->left[m->to]; i-- > w->first[m->to];) {
        const traced_message *before = message_at(w, w->ends[i]);
        if (!is_receive(w->ends[i]) || before->received > m->received || before->received <= m->matched)
            continue;
        double gap = m->received - before->received - price_of(w, m).receive;
        double arithmetic = costs_of_reduction(w->costs, (double)before->bytes);
        bool reduced =
            w->trace->row->collective->has_operator && fabs(gap - arithmetic) <= WORK_MARGIN * arithmetic + ROUNDING_S;
        return price_of(w, m).receive > 0 && (gap <= ROUNDING_S || reduced);
    }
    return false;
}

/* Moves the clock back to `until`, or as far as the run's start. */
static void spend(critical_path *path, cost_kind kind, double *now, double until, double start)
{
    double reached = CLAMP(until, start, *now);
    path->seconds[kind] += *now - reached;
    *now = reached;
}

/* Gives the rank that held the message up. */
static int follow(critical_path *path, const walk *w, const traced_message *m, double *now)
{
    double start = w->trace->start, latency = layout_path(w->layout, m->from, m->to).latency;
    message_price price = price_of(w, m);
    double posted_at = m->sent + fmax(price.send, price.blocking_send);
    bool waited_for_receiver = !price.eager && m->matched > posted_at + ROUNDING_S;
    double left_at = price.eager ? fmin(posted_at, m->matched) : m->matched;
    spend(path, IN_RANKS, now, fmax(left_at, m->received - price.receive), start);
    spend(path, is_local(w, m) ? IN_COPIES : IN_NETWORK, now, left_at + latency, start);
    spend(path, IN_LATENCY, now, left_at, start);
    path->messages++;
    if (is_local(w, m)) {
        path->copied_bytes += (double)m->bytes;
    } else {
        path->between_hosts++;
        path->network_bytes += (double)m->bytes;
    }
    return waited_for_receiver ? m->to : m->from;
}

critical_path critical_path_of(const trace *t)
{
    walk w = {t, t->bed->layout, t->bed->study->costs};
    index_ends(&w);
    critical_path path = {0};
    int rank = 0;
    for (int other = 0; other < w.layout->ranks; other++)
        rank = trace_finish(t, other) > trace_finish(t, rank) ? other : rank;
    double now = fmax(trace_finish(t, rank), t->start);
    for (const traced_message *m; now > t->start && (m = take_awaited(&w, rank, now));)
        if (m->to != rank || !found_receiver_busy(&w, m))
            rank = follow(&path, &w, m, &now);
    spend(&path, IN_RANKS, &now, t->start, t->start);
    g_free(w.ends);
    g_free(w.first);
    g_free(w.left);
    return path;
}
