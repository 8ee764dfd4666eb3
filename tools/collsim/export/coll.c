/* A study as libcoll's rules: a table for each of its rank counts. */
#include "export/modelled_rules.h"
#include "export/regret.h"
#include "export/rules_text.h"
#include "export/targets.h"
#include "platform/derive/topology.h"
#include "support/problem.h"

static bool append_table(GString *out, timings *t, bool with_regret, GError **error)
{
    const collective *which = t->study->variant.collective;
    repertoire from = {.one_for_all_sizes = !collective_size_is_known(which) || which->counts == NO_DATA};
    g_autoptr(GArray) rules = modelled_rules(t, &from);
    if (!rules)
        rules = size_rules_build(t, &from);
    if (rules->len == 1 && !g_array_index(rules, size_rule, 0).name && !t->error)
        note("%s on %d ranks: none of libcoll's algorithms ran and was checked, so the MPI library keeps these calls",
             which->name, t->ranks);
    regret_at_studied_sizes(t, &from, rules);
    if (with_regret)
        regret_at_unseen_sizes(t, &from, rules);
    g_autoptr(placement) placed = placement_new(t->study->machine, &t->study->placement, t->ranks, error);
    g_autofree rule *sizes = g_new(rule, rules->len);
    for (guint i = 0; i < rules->len; i++)
        sizes[i] = (rule){g_array_index(rules, size_rule, i).from, g_array_index(rules, size_rule, i).name};
    rule_table table = {which, t->ranks, t->ranks, .count = (int)rules->len, .rules = sizes};
    if (placed)
        rules_text_add_table(out, &table, t->study->machine, placed);
    return placed;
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
    rules_text_begin(out, FIXED_RULES_VERSION);
    for (guint i = 0; i < e->points->len; i++)
        if (!append_table(out, POINT(e, i), e->with_regret, error))
            return false;
    rules_text_end(out, machine_text, &(rule_book){0});
    return true;
}
