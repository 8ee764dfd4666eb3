#include "report/trace.h"

#include "support/problem.h"

enum { MOST_MESSAGES = 10000000 };

void trace_free(trace *t)
{
    g_clear_pointer(&t->bed, testbed_free);
    g_clear_pointer(&t->messages, message_trace_free);
    g_clear_pointer(&t->row, result_unref);
    g_free(t);
}

static bool can_be_played(const trial *run, const char *name)
{
    choice chosen;
    reason why;
    return kind_of_name(name) == MPI_LIBRARY ||
           (choice_parse(trial_collective(run), name, &chosen, &why) && chosen.algorithm->schedule);
}

static bool simulate(trace *t, const study *s, int ranks, int64_t bytes, const char *name, trace_method method,
                     GError **error)
{
    if (!(t->messages = message_trace_new(MOST_MESSAGES)))
        return failure(error, "there is no memory for a trace");
    if (!(t->bed = testbed_new(s, ranks, t->messages, error)))
        return false;
    g_autofree trial *run = testbed_trial(t->bed, bytes);
    run->exact = method == TRACE_EXACTLY;
    run->timed_by = method == TRACE_PLAYED && can_be_played(run, name) ? TIMED_BY_PLAYER : TIMED_BY_SMPI;
    if (kind_of_name(name) == PLUGIN && t->bed->backend->fits(t->bed->backend, run))
        run->purpose = CHECK_EVERY_CALL;
    if (!(t->row = testbed_run_in_detail(t->bed, run, name, error)))
        return false;
    return t->messages->count <= MOST_MESSAGES || failure(error, "%s sends %zu messages, and a trace holds at most %d",
                                                          name, t->messages->count, MOST_MESSAGES);
}

trace *trace_take(const study *s, int ranks, int64_t bytes, const char *name, trace_method method, GError **error)
{
    g_autoptr(trace) t = g_new0(trace, 1);
    if (!simulate(t, s, ranks, bytes, name, method, error))
        return NULL;
    for (int rank = 0; rank < ranks; rank++) {
        t->start = fmax(t->start, trace_entry(t, rank));
        t->length = fmax(t->length, trace_finish(t, rank));
    }
    for (const traced_message *m = t->messages->at; m < t->messages->at + t->messages->count; m++)
        t->length = fmax(t->length, fmax(m->sent, m->received));
    return g_steal_pointer(&t);
}

static int by_arrival(const void *a, const void *b, void *first_message)
{
    const traced_message *messages = first_message;
    return COMPARE(messages[*(const int *)a].received, messages[*(const int *)b].received);
}

int *trace_depths(const trace *t)
{
    const traced_message *messages = t->messages->at;
    int count = (int)t->messages->count, *depth = g_new0(int, count);
    g_autofree int *reached = g_new0(int, t->bed->layout->ranks), *arrivals = g_new(int, count);
    for (int i = 0; i < count; i++)
        arrivals[i] = i;
    g_qsort_with_data(arrivals, count, sizeof(int), by_arrival, t->messages->at);
    for (int i = 0, next = 0; i < count; i++) {
        for (; next < count && messages[arrivals[next]].received <= messages[i].sent; next++) {
            int arrived = arrivals[next];
            reached[messages[arrived].to] = MAX(reached[messages[arrived].to], depth[arrived]);
        }
        depth[i] = reached[messages[i].from] + 1;
    }
    return depth;
}

double trace_finish(const trace *t, int rank)
{
    return rank < t->row->detail.finish_s.count ? t->row->detail.finish_s.at[rank] : -1;
}
