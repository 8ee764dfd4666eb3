#include "tune/tuning.h"

void tuning_clear(tuning *t)
{
    band_list_free(&t->job_bands);
    band_list_free(&t->class_bands);
    g_clear_pointer(&t->of_job, g_ptr_array_unref);
    g_clear_pointer(&t->contests, g_ptr_array_unref);
    g_clear_pointer(&t->allocations, g_ptr_array_unref);
    site_clear(&t->site);
    g_clear_pointer(&t->ledger, ledger_free);
    goal_clear(&t->goal);
}
