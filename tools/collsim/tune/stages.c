#include "tune/stages.h"

#include "tune/heats.h"

enum { SAMPLED_SIZE_STEP = 4 };

bool is_sampled_size(const wanted_calls *calls, int64_t bytes)
{
    int64_t sampled = INT64_MAX;
    for (int i = calls->sizes.count - 1; i >= 0 && sampled > bytes; i--)
        if (calls->sizes.at[i].bytes <= sampled / SAMPLED_SIZE_STEP ||
            (i > 0 && calls->sizes.at[i - 1].bytes < sampled / SAMPLED_SIZE_STEP))
            sampled = calls->sizes.at[i].bytes;
    return sampled == bytes;
}

void add_contests(tuning *t, allocation *where, contest_list *added)
{
    bool is_job = t->allocations->len == 0;
    bool on_machine = t->site.race && allocation_is_in_job(where, &t->site.slots);
    g_ptr_array_add(t->allocations, where);
    for (const wanted_calls *calls = t->goal.calls.at; calls < t->goal.calls.at + t->goal.calls.count; calls++)
        for (const wanted_size *size = calls->sizes.at; size < calls->sizes.at + calls->sizes.count; size++) {
            if (!is_job && !is_sampled_size(calls, size->bytes))
                continue;
            contest *c = g_new0(contest, 1);
            *c = (contest){calls->collective, where, size->bytes, size->weight, on_machine};
            g_ptr_array_add(t->contests, c);
            g_ptr_array_add(added, c);
        }
}

bool test_bands(tuning *t, band_list *bands, double seconds, race_need need, GError **error)
{
    for (int i = 0; i < bands->count; i++)
        band_enter_tests(&bands->at[i]);
    if (!heats_run(&t->site, t->contests, seconds, need, error))
        return false;
    for (int i = 0; i < bands->count; i++)
        band_judge(&t->site, &bands->at[i]);
    return true;
}
