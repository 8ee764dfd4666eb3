/* The dynamic rules of Open MPI's `tuned` component. */
#include "export/targets.h"
#include "support/problem.h"

#include <inttypes.h>

static const openmpi_facts *facts_for(const timings *t) { return &facts_of(t->study->variant.collective)->openmpi; }

/* The last block not above a communicator's size applies, and the first also below it. */
static void append_guard(GString *out, int ranks, int *blocks)
{
    g_string_append_printf(out, "%d 1 # from %d ranks: not studied\n  0 0 0 0\n", ranks, ranks);
    ++*blocks;
}

static void append_block(GString *out, timings *t, bool commutative)
{
    repertoire from = {facts_for(t)->natives, commutative, facts_for(t)->one_for_all_sizes};
    g_autoptr(GArray) rules = size_rules_build(t, &from);
    size_rules_assess(t, &from, rules);
    g_string_append_printf(out, "%d %u # ranks and rules; a rule is bytes, algorithm, fan, segment\n", t->ranks,
                           rules->len);
    for (guint i = 0; i < rules->len; i++) {
        const size_rule *each = &g_array_index(rules, size_rule, i);
        const native *it = each->name ? native_find(&from, each->name) : &(native){.name = "Open MPI's own choice"};
        g_string_append_printf(out, "  %" PRId64 " %d 0 %d # %s\n", each->from, it->id, it->segment, it->name);
    }
}

static void append_collective(GString *out, timings *points, int count, bool commutative)
{
    g_autoptr(GString) text = g_string_new(NULL);
    int blocks = count, covered = 0;
    for (timings *t = points; t < points + count; covered = t++->ranks) {
        if (t->ranks > covered + 1)
            append_guard(text, covered + 1, &blocks);
        append_block(text, t, commutative);
    }
    append_guard(text, covered + 1, &blocks);
    g_string_append_printf(out, "%d %d # %s, and its blocks\n%s", facts_for(points)->id, blocks,
                           points->study->variant.collective->name, text->str);
}

bool export_openmpi(const export_job *e, GString *out, GError **error)
{
    int collectives = 0;
    for (guint i = 0; i < e->points->len; i += export_run_length(e, i), collectives++)
        if (!facts_for(POINT(e, i))->natives)
            return bad_input(error, "Open MPI cannot tune %s; use --to coll",
                             POINT(e, i)->study->variant.collective->name);
    g_string_append_printf(out, "# Open MPI tuning, from collsim %s.%s\n%d # collectives\n", COLLSIM_VERSION,
                           e->commutative ? " Only for programs whose operators all commute." : "", collectives);
    for (guint i = 0; i < e->points->len; i += export_run_length(e, i))
        append_collective(out, POINT(e, i), export_run_length(e, i), e->commutative);
    g_autofree char *path = e->path ? g_shell_quote(e->path) : g_strdup("FILE");
    note("use it with: mpirun --mca coll ^han --mca coll_tuned_use_dynamic_rules 1 "
         "--mca coll_tuned_dynamic_rules_filename %s",
         path);
    return true;
}
