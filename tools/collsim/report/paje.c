#include "report/paje.h"

static const char definitions[] = "%EventDef PajeDefineContainerType 0\n"
                                  "% Alias string\n% Type string\n% Name string\n%EndEventDef\n"
                                  "%EventDef PajeDefineStateType 1\n"
                                  "% Alias string\n% Type string\n% Name string\n%EndEventDef\n"
                                  "%EventDef PajeDefineLinkType 2\n"
                                  "% Alias string\n% Type string\n% StartContainerType string\n"
                                  "% EndContainerType string\n% Name string\n%EndEventDef\n"
                                  "%EventDef PajeDefineEntityValue 3\n"
                                  "% Alias string\n% Type string\n% Name string\n% Color color\n%EndEventDef\n"
                                  "%EventDef PajeCreateContainer 4\n"
                                  "% Time date\n% Alias string\n% Type string\n% Container string\n% Name string\n"
                                  "%EndEventDef\n"
                                  "%EventDef PajeDestroyContainer 5\n"
                                  "% Time date\n% Type string\n% Name string\n%EndEventDef\n"
                                  "%EventDef PajeSetState 6\n"
                                  "% Time date\n% Type string\n% Container string\n% Value string\n%EndEventDef\n"
                                  "%EventDef PajeStartLink 7\n"
                                  "% Time date\n% Type string\n% Container string\n% Value string\n"
                                  "% StartContainer string\n% Key string\n% Size double\n%EndEventDef\n"
                                  "%EventDef PajeEndLink 8\n"
                                  "% Time date\n% Type string\n% Container string\n% Value string\n"
                                  "% EndContainer string\n% Key string\n%EndEventDef\n"
                                  "0 H 0 Host\n"
                                  "0 R H Rank\n"
                                  "1 S R State\n"
                                  "2 M 0 R R Message\n"
                                  "3 waiting S waiting \"0.8 0.8 0.8\"\n"
                                  "3 sending S sending \"0.9 0.6 0\"\n"
                                  "3 receiving S receiving \"0 0.45 0.7\"\n"
                                  "3 exchanging S exchanging \"0 0.6 0.45\"\n"
                                  "3 returned S returned \"1 1 1\"\n"
                                  "3 message M message \"0 0 0\"\n";

typedef enum { SENT, MATCHED, RECEIVED, RETURNED } moment_kind;

typedef struct {
    double time;
    moment_kind kind;
    int index; /* of a message, or of the rank that returns */
} moment;

typedef struct {
    int outgoing, incoming; /* messages under way */
    bool returned;
    const char *shown;
} rank_state;

static int by_time(const void *left, const void *right)
{
    const moment *a = left, *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->kind, b->kind);
}

static void add_moment(GArray *moments, double time, moment_kind kind, int index)
{
    if (time >= 0)
        g_array_append_vals(moments, &(moment){time, kind, index}, 1);
}

static GArray *list_moments(const trace *t)
{
    GArray *moments = g_array_new(false, false, sizeof(moment));
    for (int i = 0; i < (int)t->messages->count; i++) {
        const traced_message *m = &t->messages->at[i];
        add_moment(moments, m->sent, SENT, i);
        add_moment(moments, m->received < 0 ? -1 : m->matched, MATCHED, i);
        add_moment(moments, m->received, RECEIVED, i);
    }
    for (int rank = 0; rank < t->bed->layout->ranks; rank++)
        add_moment(moments, trace_finish(t, rank), RETURNED, rank);
    g_array_sort(moments, by_time);
    return moments;
}

static void show_state(GString *out, rank_state *states, int rank, double time)
{
    static const char *const names[2][2] = {{"waiting", "receiving"}, {"sending", "exchanging"}};
    rank_state *s = &states[rank];
    const char *name = s->returned ? "returned" : names[s->outgoing > 0][s->incoming > 0];
    if (name != s->shown)
        g_string_append_printf(out, "6 %.9f S r%d %s\n", time, rank, name);
    s->shown = name;
}

static void apply(GString *out, const trace *t, const moment *now, rank_state *states, GArray *touched)
{
    if (now->kind == RETURNED) {
        states[now->index].returned = true;
        g_array_append_val(touched, now->index);
        return;
    }
    const traced_message *m = &t->messages->at[now->index];
    states[m->from].outgoing += (now->kind == SENT) - (now->kind == RECEIVED);
    states[m->to].incoming += (now->kind == MATCHED) - (now->kind == RECEIVED);
    g_array_append_vals(touched, (int[]){m->from, m->to}, 2);
    /* Readers refuse a link that never ends. */
    if (now->kind == SENT && m->received >= 0)
        g_string_append_printf(out, "7 %.9f M 0 message r%d %d %" G_GINT64_FORMAT "\n", now->time, m->from, now->index,
                               m->bytes);
    if (now->kind == RECEIVED)
        g_string_append_printf(out, "8 %.9f M 0 message r%d %d\n", now->time, m->to, now->index);
}

static void write_moments(GString *out, const trace *t)
{
    int ranks = t->bed->layout->ranks;
    g_autoptr(GArray) moments = list_moments(t);
    g_autoptr(GArray) touched = g_array_new(false, false, sizeof(int));
    g_autofree rank_state *states = g_new0(rank_state, ranks);
    for (int rank = 0; rank < ranks; rank++)
        g_array_append_val(touched, rank);
    /* States change once for all that happens at one time. */
    double time = 0;
    for (guint i = 0; i <= moments->len; i++) {
        const moment *now = i < moments->len ? &g_array_index(moments, moment, i) : NULL;
        if (!now || now->time > time) {
            for (guint j = 0; j < touched->len; j++)
                show_state(out, states, g_array_index(touched, int, j), time);
            g_array_set_size(touched, 0);
        }
        if (now) {
            time = now->time;
            apply(out, t, now, states, touched);
        }
    }
}

char *paje_text(const trace *t)
{
    const placement *p = t->bed->placement;
    const machine *m = t->bed->study->machine;
    g_autofree int *ranks_on_host = placement_count_ranks(p, m);
    GString *out = g_string_new(definitions);
    for (int host = 0; host < machine_host_count(m); host++) {
        /* Paje has no way to escape these. */
        g_autofree char *name = g_strdelimit(g_strdup(machine_host_name(m, host)), "\"\r\n", '_');
        if (ranks_on_host[host])
            g_string_append_printf(out, "4 0 h%d H 0 \"%s\"\n", host, name);
    }
    for (int rank = 0; rank < p->ranks; rank++)
        g_string_append_printf(out, "4 0 r%d R h%d rank-%d\n", rank, p->host_of_rank[rank], rank);
    write_moments(out, t);
    for (int rank = 0; rank < p->ranks; rank++)
        g_string_append_printf(out, "5 %.9f R r%d\n", t->length, rank);
    for (int host = 0; host < machine_host_count(m); host++)
        if (ranks_on_host[host])
            g_string_append_printf(out, "5 %.9f H h%d\n", t->length, host);
    return g_string_free(out, false);
}
