/* libcoll's rules file (coll/rules/rules.h), laid out to be read and edited. */
#include "export/targets.h"
#include "platform/derive/topology.h"
#include "rules/rules.h"
#include "support/problem.h"

#include <inttypes.h>

enum { LINE_WIDTH = 100 };

static void append_quoted(GString *out, const char *text)
{
    json_auto_t *string = json_string(text);
    g_autofree char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(out, quoted);
}

static bool append_placement(GString *out, const timings *t, GError **error)
{
    const machine *m = t->study->machine;
    g_autoptr(placement) p = placement_new(m, &t->study->placement, t->ranks, error);
    if (!p)
        return false;
    size_t line = out->len;
    g_string_append(out, "   \"placement\": [");
    for (int first = 0, end = 0; first < p->ranks; first = end) {
        while (end < p->ranks && p->host_of_rank[end] == p->host_of_rank[first])
            end++;
        bool wrap = out->len - line > LINE_WIDTH;
        line = wrap ? out->len : line;
        g_string_append(out, first == 0 ? "[" : wrap ? ",\n    [" : ", [");
        append_quoted(out, machine_host_name(m, p->host_of_rank[first]));
        g_string_append_printf(out, ", %d]", end - first);
    }
    g_string_append(out, "]}");
    return true;
}

static bool append_table(GString *out, timings *t, GError **error)
{
    const collective *which = t->study->variant.collective;
    repertoire from = {.one_for_all_sizes = !collective_size_is_known(which) || which->counts == NO_DATA};
    g_autoptr(GArray) rules = size_rules_build(t, &from);
    if (rules->len == 1 && !g_array_index(rules, size_rule, 0).name && !t->error)
        note("%s on %d ranks: none of libcoll's algorithms ran and was checked, so the MPI library keeps these calls",
             which->name, t->ranks);
    size_rules_assess(t, &from, rules);
    g_string_append_printf(out, "\n  {\"collective\": \"%s\", \"ranks\": %d,\n   \"sizes\": [", which->name, t->ranks);
    for (guint i = 0; i < rules->len; i++) {
        const size_rule *each = &g_array_index(rules, size_rule, i);
        g_string_append_printf(out, "%s\n    {\"from\": %" PRId64 ", \"algorithm\": ", i ? "," : "", each->from);
        append_quoted(out, each->name ? each->name : LIBRARY_ALGORITHM);
        g_string_append_c(out, '}');
    }
    g_string_append(out, "],\n");
    return append_placement(out, t, error);
}

static char *topology_of(const study *s, GError **error)
{
    /* Not the study's own costs, whose rate of arithmetic is one collective's. */
    g_autofree machine_costs *costs = machine_costs_new(s->machine, s->costs->model, 0);
    return machine_topology(s->machine, costs, NULL, error);
}

bool export_coll(const export_job *e, GString *out, GError **error)
{
    g_autofree char *machine_text = topology_of(POINT(e, 0)->study, error);
    if (!machine_text)
        return false;
    for (guint i = export_run_length(e, 0); i < e->points->len; i += export_run_length(e, i)) {
        g_autofree char *other = topology_of(POINT(e, i)->study, error);
        if (!other)
            return false;
        if (!g_str_equal(other, machine_text))
            return bad_input(error, "the studies are of different machines or models; export each on its own");
    }
    g_string_append_printf(out, "{\"format\": \"coll-rules\", \"version\": %d,\n \"tables\": [", RULES_VERSION);
    for (guint i = 0; i < e->points->len; i++)
        if (!append_table(g_string_append(out, i ? "," : ""), POINT(e, i), error))
            return false;
    g_string_append_printf(out, "],\n \"topology\": %s}\n", g_strchomp(machine_text));
    return true;
}
