/* The dynamic rules of Open MPI's `tuned` component. */
#include "export/regret.h"
#include "export/targets.h"
#include "support/problem.h"

#include <inttypes.h>

/* These components would outrank `tuned`, whose priority is 30. Excluding them would replace a site's own exclusions,
 * and raising `tuned` would also put it above those that stage device memory. */
static const char BELOW_TUNED[] = "--mca coll_han_priority 29 --mca coll_hcoll_priority 29 --mca coll_ucc_priority 29";

static const char *name_of(const timings *t) { return t->study->variant.collective->name; }
static const openmpi_facts *facts_for(const timings *t) { return &facts_of(t->study->variant.collective)->openmpi; }

/* The blocks of one collective. Versions 4 and 5 take a block's size as the least rank count that it serves, and 6.0 as
 * the first that it does not. So the rules of each range stand twice, under both of its ends, and all read the same. */
typedef struct {
    GString *text;
    int count;
} block_list;

static void append_block(block_list *blocks, int size, const char *rules)
{
    g_string_append_printf(blocks->text, "%d %s", size, rules);
    blocks->count++;
}

static void append_range(block_list *blocks, int first_ranks, int end_ranks, const char *rules)
{
    append_block(blocks, first_ranks, rules);
    append_block(blocks, end_ranks, rules);
}

/* Their number, and then a line for each. */
static char *rules_text(timings *t, bool commutative)
{
    const openmpi_facts *facts = facts_for(t);
    repertoire from = {facts->natives, commutative, facts->size == ANY_SIZE, .library_may_keep = true};
    g_autoptr(GArray) rules = size_rules_build(t, &from);
    regret_at_studied_sizes(t, &from, rules);
    if (rules->len == 1 && !g_array_index(rules, size_rule, 0).name && !t->error)
        note("%s on %d ranks: Open MPI keeps its own choice, since no safe algorithm is known to be the fastest%s",
             name_of(t), t->ranks,
             t->study->variant.collective->has_operator && !commutative ? "; see --assume-commutative" : "");
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u # rules for %d ranks\n", rules->len, t->ranks);
    for (guint i = 0; i < rules->len; i++) {
        const size_rule *each = &g_array_index(rules, size_rule, i);
        const native *it = each->name ? native_find(&from, each->name) : &(native){.name = "Open MPI's own choice"};
        int64_t size = each->from * (facts->size == TOTAL_SIZE ? t->ranks : 1);
        g_string_append_printf(text, "  %" PRId64 " %d %d %d # %s\n", size, it->id, it->fan, it->segment, it->name);
    }
    return g_string_free(text, false);
}

static void append_collective(GString *out, timings *points, int count, bool commutative)
{
    static const char not_studied[] = "1 # not studied\n  0 0 0 0\n";
    g_autoptr(GString) text = g_string_new(NULL);
    block_list blocks = {text};
    int next_ranks = 1;
    for (timings *t = points; t < points + count; t++) {
        if (next_ranks < t->ranks)
            append_range(&blocks, next_ranks, t->ranks, not_studied);
        next_ranks = t->ranks + 1;
        g_autofree char *rules = rules_text(t, commutative);
        append_range(&blocks, t->ranks, next_ranks, rules);
    }
    append_block(&blocks, next_ranks, not_studied);
    g_string_append_printf(out, "%d %d # %s, and its blocks\n%s", facts_for(points)->id, blocks.count, name_of(points),
                           text->str);
}

static void leave_out(GString *out, const timings *t)
{
    const char *why = facts_for(t)->hazard ? facts_for(t)->hazard : "Open MPI cannot tune it";
    g_string_append_printf(out, "# %s is left out: %s\n", name_of(t), why);
    note("%s is left out: %s; use --to coll", name_of(t), why);
}

bool export_openmpi(const export_job *e, GString *out, GError **error)
{
    int with_rules = 0, hazardous = 0;
    for (guint i = 0; i < e->points->len; i += export_run_length(e, i)) {
        with_rules += facts_for(POINT(e, i))->natives != NULL;
        hazardous += facts_for(POINT(e, i))->hazard != NULL;
    }
    if (with_rules + hazardous == 0)
        return bad_input(error, "Open MPI cannot tune %s; use --to coll", name_of(POINT(e, 0)));
    g_string_append_printf(out,
                           "# Open MPI tuning, from collsim %s.%s\n"
                           "# A block is a rank count and its rules, each of them a size, algorithm, fan and segment.\n"
                           "# Blocks come in pairs, since versions differ on which end of a range they give.\n"
                           "%d # collectives\n",
                           COLLSIM_VERSION, e->commutative ? " Only for programs whose operators all commute." : "",
                           with_rules);
    for (guint i = 0; i < e->points->len; i += export_run_length(e, i))
        if (facts_for(POINT(e, i))->natives)
            append_collective(out, POINT(e, i), export_run_length(e, i), e->commutative);
        else
            leave_out(out, POINT(e, i));
    g_autofree char *path = e->path ? g_shell_quote(e->path) : g_strdup("FILE");
    if (with_rules > 0)
        note("use it with: mpirun %s --mca coll_tuned_use_dynamic_rules 1 --mca coll_tuned_dynamic_rules_filename %s",
             BELOW_TUNED, path);
    return true;
}
