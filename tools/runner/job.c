#include "runner/job.h"

#include "collectives/allreduce/allreduce.h"
#include "collectives/gather/gather.h"
#include "collectives/gatherv/gatherv.h"
#include "runner/driver.h"

const driver *driver_of(const collective *which)
{
    return which == &allreduce_collective ? &allreduce_driver
           : which == &gather_collective  ? &gather_driver
           : which == &gatherv_collective ? &gatherv_driver
                                          : &aggregate_driver;
}

call_shape variant_shape(const variant *v, int64_t bytes)
{
    bool reduces = v->collective == &allreduce_collective;
    int64_t unit = reduces ? v->type->size : 1;
    return (call_shape){v->collective, 0, bytes / unit, unit, v->root, !reduces || v->op->commutative, v->in_place};
}

int64_t variant_memory(const variant *v, int ranks, int64_t bytes, bool real_data)
{
    enum { PROCESS_BYTES = 64 << 20, RANK_BYTES = 64 << 10 };
    double payload = real_data ? driver_of(v->collective)->memory(v, ranks, bytes) : 0;
    return PROCESS_BYTES + (int64_t)ranks * RANK_BYTES + (int64_t)LESSER(payload, 0x1p62);
}

json_t *outcome_new(const char *status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_pack("{ss ss}", "status", status, "reason", valid);
}

json_t *outcome_pruned(double bound, const char *how)
{
    json_t *outcome = outcome_new("pruned", "%s", how);
    json_object_set_new(outcome, "bound_s", json_real(bound));
    return outcome;
}
