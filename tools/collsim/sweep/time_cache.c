#include "sweep/time_cache.h"

#include "study/run.h"
#include "support/problem.h"

static char *key_of(double value, sweep_point at, const char *name)
{
    return g_strdup_printf("%.12g %d %" G_GINT64_FORMAT " %s", value, at.ranks, at.bytes, name);
}

static void take_row(time_cache *t, double value, const result *row)
{
    g_autofree char *key = key_of(value, (sweep_point){row->ranks, row->bytes}, row->algorithm);
    json_object_set_new(t->known, key, result_is_checked(row) ? json_real(row->time_s) : json_null());
}

/* Any other may yet give a checked time when it is named. */
void time_cache_take_rows(time_cache *t, double value, const result_list *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        const result *row = result_at(rows, i);
        if (result_is_checked(row) || (result_has_failed(row) && row->status != STATUS_TIMEOUT))
            take_row(t, value, row);
    }
}

static bool simulate(time_cache *t, double value, sweep_point at, GStrv names, GError **error)
{
    study_options options = *t->variation->given;
    if (!isnan(value) && !variation_at(t->variation, value, &options, error))
        return false;
    g_autofree char *list = g_strjoinv(",", names);
    options.algorithms = list;
    options.exhaustive = false;
    options.plugins = strstr(list, PLUGIN_PREFIX) ? options.plugins : NULL;
    g_auto(study) s = {0};
    g_autoptr(GPtrArray) rows = result_list_new();
    GPrintFunc printer = notes_mute();
    bool is_read = study_from_options(&options, &s, error);
    notes_restore(printer);
    if (!is_read || !study_run(&s, at.ranks, &at.bytes, 1, study_collect, rows, error))
        return false;
    for (guint i = 0; i < rows->len; i++)
        if (result_at(rows, i)->status != STATUS_TIMEOUT &&
            g_strv_contains((const char *const *)names, result_at(rows, i)->algorithm))
            take_row(t, value, result_at(rows, i));
    return true;
}

bool time_cache_fill(time_cache *t, double value, sweep_point at, const char *const *names, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *names; names++) {
        g_autofree char *key = key_of(value, at, *names);
        if (!json_object_get(t->known, key))
            g_strv_builder_add(builder, *names);
    }
    g_auto(GStrv) lacking = g_strv_builder_end(builder);
    return !*lacking || simulate(t, value, at, lacking, error);
}

double time_cache_seconds(const time_cache *t, double value, sweep_point at, const char *name)
{
    g_autofree char *key = key_of(value, at, name);
    const json_t *seconds = json_object_get(t->known, key);
    return json_is_number(seconds) ? json_number_value(seconds) : INFINITY;
}
