#include "platform/check/query.h"

#include "platform/read/model.h"
#include "support/problem.h"

typedef struct {
    const machine *m;
    machine_question *question;
    const void *data;
} question_call;

static void call_question(const void *data, GString *answer)
{
    const question_call *call = data;
    if (call->question)
        call->question(call->m, call->data, answer);
}

static GStrv options_with(const machine *m, char **settings)
{
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_auto(GStrv) defaults = machine_simgrid_options(m);
    g_strv_builder_addv(options, (const char **)defaults);
    for (char **setting = settings; setting && *setting; setting++) {
        g_autofree char *option = g_strconcat("--cfg=", *setting, NULL);
        g_strv_builder_add(options, option);
    }
    return g_strv_builder_end(options);
}

/* Where a line of SimGrid's copy comes from. */
static file_line source_of_line(const machine *m, guint line)
{
    if (line < 1 || line > m->xml_places->len)
        return m->doc->root->at;
    return g_array_index(m->xml_places, file_line, line - 1);
}

static GString *ask(const question_call *call, char **settings, GError **error)
{
    const machine *m = call->m;
    g_auto(GStrv) options = options_with(m, settings);
    simgrid_query query = {.xml = m->xml, .options = options, .question = call_question, .data = call};
    g_auto(simgrid_reply) reply = simgrid_ask(&query);
    file_line at = source_of_line(m, reply.line);
    switch (reply.status) {
    case SIMGRID_ANSWERED:
        return g_steal_pointer(&reply.answer);
    case SIMGRID_NOT_STARTED:
        failure(error, "cannot start SimGrid: %s", reply.cause);
        break;
    case SIMGRID_KILLED:
        failure(error, "SimGrid was killed while it loaded %s, perhaps for lack of memory", m->path);
        break;
    case SIMGRID_REFUSED:
        if (settings)
            bad_input(error, "--cfg: SimGrid refuses these settings: %s", reply.cause);
        else
            bad_input(error, "%s:%d: SimGrid cannot load this platform: %s", at.file, at.line, reply.cause);
        break;
    }
    return NULL;
}

GString *machine_query(const machine *m, machine_question *question, const void *data, GError **error)
{
    return ask(&(question_call){m, question, data}, NULL, error);
}

bool machine_try_in_simgrid(const machine *m, char **settings, GError **error)
{
    g_autoptr(GString) answer = ask(&(question_call){.m = m}, settings, error);
    return answer != NULL;
}

bool query_route(const machine *m, int from, int to, GArray *hops, double *latency)
{
    return simgrid_route(machine_host_name(m, from), machine_host_name(m, to), hops, latency);
}

bool query_host_is_on(const machine *m, int host) { return simgrid_host_is_on(machine_host_name(m, host)); }
