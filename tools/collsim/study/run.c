#include "study/run.h"

#include "study/point.h"
#include "support/problem.h"
#include "support/progress.h"

static bool hand_over_finished(const testbed *bed, GPtrArray *points, point_handler *handle, void *user, GError **error)
{
    for (guint i = points->len; i-- > 0 && bed->setup_known;) {
        if (point_progress(points->pdata[i]) < 1)
            continue;
        g_autoptr(GPtrArray) rows = point_rows(points->pdata[i], error);
        if (!rows || !handle(rows, user, error))
            return false;
        g_ptr_array_remove_index(points, i);
    }
    return true;
}

bool study_collect(result_list *rows, void *results, GError **error)
{
    (void)error;
    result_list_extend(results, rows);
    return true;
}

bool study_run(const study *s, int ranks, const int64_t *sizes, int count, point_handler *handle, void *user,
               GError **error)
{
    g_autoptr(testbed) bed = testbed_new(s, ranks, NULL, error);
    if (!bed)
        return false;
    g_autoptr(GPtrArray) points = g_ptr_array_new_with_free_func((GDestroyNotify)point_free);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(points, point_start(bed, sizes[i]));
    bool going = true;
    while (going && points->len > 0) {
        double done = count - (int)points->len;
        for (guint i = 0; i < points->len; i++)
            done += point_progress(points->pdata[i]);
        progress_show(done / count, "%s on %d ranks", s->variant.collective->name, ranks);
        going = bed->backend->wait(bed->backend, error) && hand_over_finished(bed, points, handle, user, error);
    }
    progress_end();
    return going;
}

static GStrv hosts_of_ranks(const testbed *bed)
{
    GStrv hosts = g_new0(char *, bed->placement->ranks + 1);
    for (int rank = 0; rank < bed->placement->ranks; rank++)
        hosts[rank] = g_strdup(machine_host_name(bed->study->machine, bed->placement->host_of_rank[rank]));
    return hosts;
}

result *study_examine(const study *s, int ranks, int64_t bytes, const char *name, GError **error)
{
    g_autoptr(testbed) bed = testbed_new(s, ranks, NULL, error);
    if (!bed)
        return NULL;
    g_autofree trial *t = testbed_trial(bed, bytes);
    bool fits = bed->backend->fits(bed->backend, t);
    if (!fits)
        note("real data of this size does not fit in memory, so none is moved; see --memory");
    t->purpose = fits ? CHECK_EVERY_CALL : TIME_CALLS;
    t->exact = true;
    result *row = testbed_run_in_detail(bed, t, name, error);
    if (row)
        row->hosts = hosts_of_ranks(bed);
    return row;
}
