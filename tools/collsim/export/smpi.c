/* smpirun's options. They name one algorithm for every size and communicator. */
#include "export/regret.h"
#include "export/targets.h"
#include "support/problem.h"

/* No selector is offered, since it would also change the other collectives. */
bool export_smpi(const export_job *e, GString *out, GError **error)
{
    for (guint first = 0; first < e->points->len; first += export_run_length(e, first)) {
        const collective *which = POINT(e, first)->study->variant.collective;
        const collective_facts *facts = facts_of(which);
        repertoire from = {facts->smpi_natives, e->commutative, .one_for_all_sizes = true};
        if (!from.natives) {
            note("%s is left out: SMPI has only one; use --to coll", which->name);
            continue;
        }
        const char *name = size_rules_compromise(POINT(e, first), export_run_length(e, first), &from);
        if (!name)
            return failure(error, "no %s of SMPI's ran and was checked at every point of the study", which->name);
        g_autoptr(GArray) rules =
            g_array_append_vals(g_array_new(false, false, sizeof(size_rule)), &(size_rule){0, name}, 1);
        for (int i = 0; i < export_run_length(e, first); i++)
            regret_at_studied_sizes(POINT(e, first + i), &from, rules);
        g_string_append_printf(out, "%s--cfg=%s:%s", out->len ? " " : "", facts->builtins.setting, name);
    }
    if (out->len == 0)
        return bad_input(error, "SMPI has no choice of algorithm for any of these studies");
    note("use it with: smpirun %s -platform FILE -np N PROGRAM", out->str);
    g_string_append_c(out, '\n');
    return true;
}
