#include "store/record.h"

#include "store/files.h"
#include "study/results_json.h"
#include "support/json_fields.h"

#include <signal.h>

/* A timeout comes back from its file with 15 digits. */
static const double SAME_TIMEOUT = 1 + 1e-9;

char *record_name(int ranks, int64_t bytes) { return g_strdup_printf("%d-%" G_GINT64_FORMAT ".json", ranks, bytes); }

record *record_new(const study *s, result_list *rows)
{
    record *r = g_new(record, 1);
    *r = (record){g_ptr_array_ref(rows), s->timeout, s->memory};
    return r;
}

void record_free(record *r)
{
    if (r)
        g_ptr_array_unref(r->rows);
    g_free(r);
}

bool record_write(const record *r, const char *path, const char *study_id, GError **error)
{
    json_auto_t *file = json_pack("{ss sf sI so}", "study", study_id, "timeout_s", r->timeout_s, "memory",
                                  (json_int_t)r->memory, "rows", results_to_json(r->rows));
    return write_json(path, file, REPLACE, error);
}

static bool are_rows_of(const result_list *rows, const char *path)
{
    g_autofree char *file = g_path_get_basename(path);
    for (guint i = 0; i < rows->len; i++) {
        g_autofree char *name = record_name(result_at(rows, i)->ranks, result_at(rows, i)->bytes);
        if (!g_str_equal(name, file))
            return false;
    }
    return rows->len > 0;
}

record *record_read(const char *path, const char *study_id)
{
    json_auto_t *file = json_load_file(path, 0, NULL);
    if (g_strcmp0(json_string_value(json_object_get(file, "study")), study_id) != 0)
        return NULL;
    g_autoptr(GPtrArray) rows = results_from_json(json_object_get(file, "rows"));
    if (!rows || !are_rows_of(rows, path))
        return NULL;
    record *r = g_new(record, 1);
    *r = (record){.rows = g_steal_pointer(&rows),
                  .timeout_s = number_at(file, "timeout_s"),
                  .memory = integer_at(file, "memory")};
    return r;
}

/* A signal from a person, a batch system or the kernel says nothing about the candidate. */
static bool was_killed(const result *row)
{
    static const int signals[] = {SIGTERM, SIGINT, SIGHUP, SIGXCPU};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        if (g_str_has_suffix(row->reason, g_strsignal(signals[i])))
            return true;
    return row->status == STATUS_TIMEOUT && strstr(row->reason, "killed");
}

bool record_is_outgrown(const record *r, const study *s, int64_t memory)
{
    bool more_time = r->timeout_s > 0 && (s->timeout == 0 || s->timeout > r->timeout_s * SAME_TIMEOUT);
    bool more_memory = memory > r->memory;
    verdict v = point_verdict(r->rows, 0);
    for (guint i = 0; i < r->rows->len; i++) {
        const result *row = result_at(r->rows, i);
        bool check_gave_up =
            row->checked == NOT_CHECKED && (s->exhaustive || row == v.best_builtin || row == v.best_own);
        bool stopped_short = row->status == STATUS_TIMEOUT || check_gave_up;
        if (was_killed(row) || (row->checked == TOO_BIG_TO_CHECK && more_memory) ||
            (stopped_short && (more_time || more_memory)))
            return true;
    }
    return false;
}
