#include "study/results.h"

#include "runner/builtins.h"
#include "runner/plugin.h"

#include <glib.h>

void row_set_seconds(json_t *row, const char *key, double seconds)
{
    json_object_set_new(row, key, json_real(round_to_ns(seconds)));
}

json_t *row_new(const variant *v, int ranks, int64_t bytes, const char *name, json_t *outcome)
{
    json_t *row = json_pack("{ss si sI ss sn sn sn sn sn sn ss}", "collective", v->collective->name, "ranks", ranks,
                            "bytes", (json_int_t)bytes, "algorithm", name, "status", "time_s", "checked", "floor_s",
                            "bound_s", "setup_s", "reason", "");
    const char *key;
    json_t *value;
    json_object_foreach (outcome, key, value)
        if (json_is_real(value) && g_str_has_suffix(key, "_s"))
            row_set_seconds(row, key, json_real_value(value));
        else
            json_object_set(row, key, value);
    if (variant_is_uneven(v))
        workload_describe(row, v, ranks, bytes);
    return row;
}

const char *row_text(const json_t *row, const char *key)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : "";
}

double row_number(const json_t *row, const char *key) { return json_number_value(json_object_get(row, key)); }
bool row_is(const json_t *row, const char *key, const char *text) { return g_str_equal(row_text(row, key), text); }
bool row_is_builtin(const json_t *row) { return g_str_has_prefix(row_text(row, "algorithm"), BUILTIN_PREFIX); }

bool row_is_libcoll(const json_t *row)
{
    return !row_is_builtin(row) && !g_str_has_prefix(row_text(row, "algorithm"), PLUGIN_PREFIX);
}

static int compare_numbers(const json_t *a, const json_t *b, const char *key)
{
    return COMPARE(row_number(a, key), row_number(b, key));
}

static int compare_points(const json_t *a, const json_t *b)
{
    int order = compare_numbers(a, b, "ranks");
    return order ? order : compare_numbers(a, b, "bytes");
}

static int standing(const json_t *row)
{
    return row_is(row, "status", "ok") ? 0 : row_is(row, "status", "pruned") ? 1 : 2;
}

static int by_point_then_time(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    int order = compare_points(a, b);
    if (order == 0)
        order = COMPARE(standing(a), standing(b));
    return order || standing(a) == 2 ? order : compare_numbers(a, b, standing(a) == 0 ? "time_s" : "bound_s");
}

void rows_sort(json_t *rows)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(rows); i++)
        g_ptr_array_add(sorted, json_incref(json_array_get(rows, i)));
    g_ptr_array_sort(sorted, by_point_then_time);
    for (guint i = 0; i < sorted->len; i++)
        json_array_set_new(rows, i, sorted->pdata[i]);
}

verdict point_verdict(const json_t *rows, size_t first)
{
    verdict v = {.first = first, .end = first};
    for (const json_t *row; (row = json_array_get(rows, v.end)) && !compare_points(row, json_array_get(rows, first));
         v.end++) {
        if (!row_is(row, "status", "ok"))
            continue;
        if (!v.best_builtin && row_is_builtin(row))
            v.best_builtin = row;
        if (!v.best_own && row_is_libcoll(row))
            v.best_own = row;
        if (!v.winner && (row_is(row, "checked", "data") || row_is(row, "checked", "proof")))
            v.winner = row;
        else if (!v.runner_up)
            v.runner_up = row;
    }
    return v;
}

const json_t *verdict_row(const json_t *rows, const verdict *v, const char *name)
{
    for (size_t i = v->first; i < v->end; i++)
        if (row_is(json_array_get(rows, i), "algorithm", name))
            return json_array_get(rows, i);
    return NULL;
}
