/* smpirun's options. They name one algorithm for every size and communicator. */
#include "collectives/allreduce/allreduce.h"
#include "collectives/gather/gather.h"
#include "collectives/gatherv/gatherv.h"
#include "export/targets.h"
#include "support/problem.h"

/* Only those that are right for every count and placement. A selector would also change the other collectives. */
static const native natives[] = {
    {"rdb", "smpi:rdb", .collective = &allreduce_collective},
    {"default", "smpi:default", .collective = &allreduce_collective},
    {"redbcast", "smpi:redbcast", .collective = &allreduce_collective},
    {"rab_rdb", "smpi:rab_rdb", .collective = &allreduce_collective, .needs_commutative = true},
    {"lr", "smpi:lr", .collective = &allreduce_collective, .needs_commutative = true},
    {"default", "smpi:default", .collective = &gather_collective},
    {"ompi_binomial", "smpi:ompi_binomial", .collective = &gather_collective},
    {"ompi_basic_linear", "smpi:ompi_basic_linear", .collective = &gather_collective},
    {"ompi_linear_sync", "smpi:ompi_linear_sync", .collective = &gather_collective},
    {0}};

bool export_smpi(const export_job *e, GString *out, GError **error)
{
    repertoire from = {natives, e->commutative, .one_for_all_sizes = true};
    for (guint first = 0; first < e->points->len; first += export_run_length(e, first)) {
        const collective *which = POINT(e, first)->study->variant.collective;
        if (which == &gatherv_collective)
            return bad_input(error, "SMPI has only one gatherv; use --to coll");
        const char *name = ladder_compromise(POINT(e, first), export_run_length(e, first), &from);
        if (!name)
            return failure(error, "no %s of SMPI's ran at every point of the study", which->name);
        g_autoptr(GArray) ladder = g_array_append_vals(g_array_new(false, false, sizeof(rung)), &(rung){0, name}, 1);
        for (int i = 0; i < export_run_length(e, first); i++)
            ladder_assess(POINT(e, first + i), &from, ladder);
        g_string_append_printf(out, "%s--cfg=smpi/%s:%s", first ? " " : "", which->name, name);
    }
    note("use it with: smpirun %s -platform FILE -np N PROGRAM", out->str);
    g_string_append_c(out, '\n');
    return true;
}
