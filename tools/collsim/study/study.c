#include "study/study.h"

#include "study/candidates.h"
#include "study/point.h"
#include "study/results.h"
#include "support/problem.h"
#include "support/units.h"

#include <unistd.h>

void study_clear(study *s)
{
    g_clear_pointer(&s->machine, machine_free);
    g_clear_pointer(&s->ranks, g_array_unref);
    g_clear_pointer(&s->sizes, g_array_unref);
    g_clear_pointer(&s->algorithms, g_strfreev);
    g_clear_pointer(&s->plugins, g_ptr_array_unref);
    g_clear_pointer(&s->variant.load.listed, g_free);
    placement_options_clear(&s->placement);
}

/* A negative share wipes the bar. */
static void show_progress(int ranks, double share)
{
    enum { WIDTH = 30 };
    static const char bar[] = "##############################";
    if (!isatty(STDERR_FILENO))
        return;
    if (share < 0)
        fputs("\r\033[K", stderr);
    else
        fprintf(stderr, "\r%d ranks [%-*.*s] %3.0f%%", ranks, WIDTH, (int)(share * WIDTH), bar, 100 * share);
}

static bool hand_over_finished(const testbed *bed, GPtrArray *points, point_handler *handle, void *user, GError **error)
{
    for (guint i = points->len; i-- > 0 && bed->setup_known;) {
        if (point_progress(points->pdata[i]) < 1)
            continue;
        json_auto_t *rows = point_rows(points->pdata[i], error);
        if (!rows || !handle(rows, user, error))
            return false;
        g_ptr_array_remove_index(points, i);
    }
    return true;
}

bool study_run(const study *s, int ranks, const int64_t *sizes, int count, point_handler *handle, void *user,
               GError **error)
{
    g_autoptr(testbed) bed = testbed_new(s, ranks, error);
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
        show_progress(ranks, done / count);
        going = pool_wait(bed->pool, error) && hand_over_finished(bed, points, handle, user, error);
    }
    show_progress(ranks, -1);
    return going;
}

static void keep_outcome(json_t *outcome, void *kept) { *(json_t **)kept = json_incref(outcome); }

json_t *study_examine(const study *s, int ranks, int64_t bytes, const char *name, GError **error)
{
    g_autoptr(testbed) bed = testbed_new(s, ranks, error);
    if (!bed)
        return NULL;
    choice chosen;
    reason why;
    job j = testbed_job(bed, bytes, name);
    bool own = choice_parse(s->variant.collective, name, &chosen, &why);
    if (own)
        choice_name(&chosen, j.algorithm);
    j.detail = true;
    j.real_data = testbed_fits(bed, bytes);
    if (!j.real_data)
        note("real data of this size does not fit in memory, so none is moved; see --memory");
    json_auto_t *outcome = NULL;
    pool_submit(bed->pool, &j, 0, keep_outcome, &outcome);
    while (pool_busy(bed->pool))
        if (!pool_wait(bed->pool, error))
            return NULL;
    json_t *row = row_new(&s->variant, ranks, bytes, j.algorithm, outcome);
    if (own && row_is(row, "status", "ok"))
        row_set_seconds(row, "setup_s", bed->setup_s);
    if (row_is(row, "checked", "no"))
        json_object_set_new(row, "checked", json_string("too big"));
    return row;
}
