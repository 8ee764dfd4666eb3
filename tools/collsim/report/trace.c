#include "report/trace.h"

#include "study/results.h"
#include "support/problem.h"

enum { MOST_MESSAGES = 10000000 };

void trace_free(trace *t)
{
    g_clear_pointer(&t->bed, testbed_free);
    g_clear_pointer(&t->tape, message_trace_free);
    json_decref(t->row);
    g_free(t);
}

static void keep_outcome(json_t *outcome, void *kept) { *(json_t **)kept = json_incref(outcome); }

static bool simulate(trace *t, const study *s, int ranks, int64_t bytes, const char *name, GError **error)
{
    if (!(t->tape = message_trace_new(MOST_MESSAGES)))
        return failure(error, "there is no memory for a trace");
    if (!(t->bed = testbed_new(s, ranks, error)))
        return false;
    job j = testbed_job(t->bed, bytes, name);
    j.detail = true;
    j.tape = t->tape;
    json_auto_t *outcome = NULL;
    pool_submit(t->bed->pool, &j, 0, keep_outcome, &outcome);
    while (!outcome)
        if (!pool_wait(t->bed->pool, error))
            return false;
    g_clear_pointer(&t->bed->pool, pool_free);
    t->row = row_new(&s->variant, ranks, bytes, name, outcome);
    json_object_del(t->row, "events");
    return t->tape->count <= MOST_MESSAGES ||
           failure(error, "%s sends %zu messages, and a trace holds at most %d", name, t->tape->count, MOST_MESSAGES);
}

trace *trace_take(const study *s, int ranks, int64_t bytes, const char *name, GError **error)
{
    g_autoptr(trace) t = g_new0(trace, 1);
    if (!simulate(t, s, ranks, bytes, name, error))
        return NULL;
    for (int rank = 0; rank < ranks; rank++)
        t->length = fmax(t->length, trace_finish(t, rank));
    for (const traced_message *m = t->tape->at; m < t->tape->at + t->tape->count; m++)
        t->length = fmax(t->length, fmax(m->sent, m->received));
    return g_steal_pointer(&t);
}

double trace_finish(const trace *t, int rank)
{
    const json_t *finish = json_array_get(json_object_get(t->row, "finish_s"), rank);
    return finish ? json_number_value(finish) : -1;
}
