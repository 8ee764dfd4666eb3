/* The dynamic rules of Open MPI's `tuned` component. */
#include "collectives/allreduce/allreduce.h"
#include "collectives/gather/gather.h"
#include "collectives/gatherv/gatherv.h"
#include "export/targets.h"
#include "support/problem.h"

#include <inttypes.h>

enum { ALLREDUCE_ID = 2, GATHER_ID = 9, RING_SEGMENT = 1 << 20 };

static int64_t elements(const timings *t, int64_t bytes) { return variant_shape(&t->study->variant, bytes).count; }

static const char *ring_model(const native *self, const timings *t, int64_t bytes)
{
    if (elements(t, bytes) < t->ranks)
        return "smpi:rdb";
    return bytes < (int64_t)self->segment * t->ranks ? "smpi:lr" : self->model;
}

/* With fewer elements than a power of two of ranks, it runs the linear algorithm. */
static const char *rabenseifner_model(const native *self, const timings *t, int64_t bytes)
{
    return elements(t, bytes) < (int64_t)1 << g_bit_nth_msf(t->ranks, -1) ? NULL : self->model;
}

/* Of equals, the first is chosen. */
static const native natives[] = {
    {"recursive doubling", "smpi:rdb", .collective = &allreduce_collective, .id = 3},
    {"Rabenseifner", "smpi:rab_rdb", .collective = &allreduce_collective, .id = 6, .model_at = rabenseifner_model},
    {"reduce and broadcast", "smpi:redbcast", .collective = &allreduce_collective, .id = 2},
    {"ring", "smpi:lr", .collective = &allreduce_collective, .needs_commutative = true, .id = 4,
     .model_at = ring_model},
    {"segmented ring", "smpi:ompi_ring_segmented", .collective = &allreduce_collective, .needs_commutative = true,
     .id = 5, .segment = RING_SEGMENT, .model_at = ring_model},
    {"binomial", "smpi:ompi_binomial", .collective = &gather_collective, .id = 2},
    {"linear", "smpi:ompi_basic_linear", .collective = &gather_collective, .id = 1},
    {"linear with sync", "smpi:ompi_linear_sync", .collective = &gather_collective, .id = 3, .segment = 1024},
    {0}};

/* The last block not above a communicator's size applies, and the first also below it. */
static void append_guard(GString *out, int ranks, int *blocks)
{
    g_string_append_printf(out, "%d 1 # from %d ranks: not studied\n  0 0 0 0\n", ranks, ranks);
    ++*blocks;
}

static void append_block(GString *out, timings *t, bool commutative)
{
    const collective *which = t->study->variant.collective;
    /* The ranks of a gather can reach different sizes for one call, and then run different algorithms. */
    repertoire from = {natives, commutative, .one_for_all_sizes = which == &gather_collective};
    g_autoptr(GArray) ladder = ladder_build(t, &from);
    ladder_assess(t, &from, ladder);
    g_string_append_printf(out, "%d %u # ranks and rules; a rule is bytes, algorithm, fan, segment\n", t->ranks,
                           ladder->len);
    for (guint i = 0; i < ladder->len; i++) {
        const rung *each = &g_array_index(ladder, rung, i);
        const native *it =
            each->name ? native_find(&from, which, each->name) : &(native){.name = "Open MPI's own choice"};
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
    const collective *which = points->study->variant.collective;
    g_string_append_printf(out, "%d %d # %s, and its blocks\n%s",
                           which == &gather_collective ? GATHER_ID : ALLREDUCE_ID, blocks, which->name, text->str);
}

bool export_openmpi(const export_job *e, GString *out, GError **error)
{
    int collectives = 0;
    for (guint i = 0; i < e->points->len; i += export_run_length(e, i), collectives++)
        if (POINT(e, i)->study->variant.collective == &gatherv_collective)
            return bad_input(error, "Open MPI cannot tune gatherv; use --to coll");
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
