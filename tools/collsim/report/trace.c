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

static bool simulate(trace *t, const study *s, int ranks, int64_t bytes, const char *name, GError **error)
{
    if (!(t->messages = message_trace_new(MOST_MESSAGES)))
        return failure(error, "there is no memory for a trace");
    if (!(t->bed = testbed_new(s, ranks, t->messages, error)))
        return false;
    g_autofree trial *run = testbed_trial(t->bed, bytes);
    if (kind_of_name(name) == PLUGIN && t->bed->backend->fits(t->bed->backend, run))
        run->purpose = CHECK_EVERY_CALL;
    if (!(t->row = testbed_run_in_detail(t->bed, run, name, error)))
        return false;
    return t->messages->count <= MOST_MESSAGES || failure(error, "%s sends %zu messages, and a trace holds at most %d",
                                                          name, t->messages->count, MOST_MESSAGES);
}

trace *trace_take(const study *s, int ranks, int64_t bytes, const char *name, GError **error)
{
    g_autoptr(trace) t = g_new0(trace, 1);
    if (!simulate(t, s, ranks, bytes, name, error))
        return NULL;
    for (int rank = 0; rank < ranks; rank++)
        t->length = fmax(t->length, trace_finish(t, rank));
    for (const traced_message *m = t->messages->at; m < t->messages->at + t->messages->count; m++)
        t->length = fmax(t->length, fmax(m->sent, m->received));
    return g_steal_pointer(&t);
}

double trace_finish(const trace *t, int rank)
{
    return rank < t->row->detail.finish_s.count ? t->row->detail.finish_s.at[rank] : -1;
}
