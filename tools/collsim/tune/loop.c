#include "tune/loop.h"

#include "report/page.h"
#include "tune/conclude.h"
#include "tune/stages.h"

bool tune(const tune_request *request, GError **error)
{
    g_auto(tuning) t = {.allocations = g_ptr_array_new_with_free_func((GDestroyNotify)allocation_free),
                        .contests = g_ptr_array_new_with_free_func((GDestroyNotify)contest_free),
                        .of_job = g_ptr_array_new()};
    if (!goal_read(request, &t.goal, error) || !site_begin(&t.site, request, error) ||
        !page_may_write(request->folder, error))
        return false;
    if (!(t.ledger = ledger_open(request, error)) || !site_open(&t.site, t.ledger, error) ||
        !ledger_end_step(t.ledger, error))
        return false;
    goal_limit(&t.goal, t.site.slots.job_ranks);
    return tune_job(&t, error) && tune_classes(&t, error) && tuning_conclude(&t, error);
}
