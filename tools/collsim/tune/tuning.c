#include "tune/tuning.h"

#include "report/page.h"
#include "tune/stages.h"

bool tuning_run(tuning *t, const tune_request *request, GError **error)
{
    t->allocations = g_ptr_array_new_with_free_func((GDestroyNotify)allocation_free);
    t->contests = g_ptr_array_new_with_free_func((GDestroyNotify)contest_free);
    t->of_job = g_ptr_array_new();
    if (!goal_read(request, &t->goal, error) || !site_begin(&t->site, request, error) ||
        !page_may_write(request->folder, error) || !(t->books = ledger_open(request, error)) ||
        !site_open(&t->site, t->books, error) || !ledger_end_step(t->books, error))
        return false;
    goal_limit(&t->goal, t->site.slots.job_ranks);
    return tune_job(t, error) && tune_classes(t, error);
}

void tuning_clear(tuning *t)
{
    band_list_free(&t->job_bands);
    band_list_free(&t->class_bands);
    g_clear_pointer(&t->of_job, g_ptr_array_unref);
    g_clear_pointer(&t->contests, g_ptr_array_unref);
    g_clear_pointer(&t->allocations, g_ptr_array_unref);
    site_clear(&t->site);
    g_clear_pointer(&t->books, ledger_free);
    goal_clear(&t->goal);
}
