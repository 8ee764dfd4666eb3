#include "store/record.h"

#include "study/results.h"

#include <signal.h>

char *record_name(int ranks, int64_t bytes) { return g_strdup_printf("%d-%" G_GINT64_FORMAT ".json", ranks, bytes); }

json_t *record_new(const char *study_id, const study *s, json_t *rows)
{
    return json_pack("{ss sf sI sO}", "study", study_id, "timeout_s", s->timeout, "memory", (json_int_t)s->memory,
                     "rows", rows);
}

json_t *record_rows(const json_t *record) { return json_object_get(record, "rows"); }

static bool is_row_of(const json_t *row, const char *path)
{
    g_autofree char *name = record_name((int)row_number(row, "ranks"), (int64_t)row_number(row, "bytes"));
    g_autofree char *file = g_path_get_basename(path);
    return g_str_equal(name, file) && *row_text(row, "algorithm") && *row_text(row, "status");
}

json_t *record_read(const char *path, const char *study_id)
{
    json_auto_t *record = json_load_file(path, 0, NULL);
    const json_t *rows = record_rows(record);
    bool whole = row_is(record, "study", study_id) && json_array_size(rows) > 0;
    for (size_t i = 0; whole && i < json_array_size(rows); i++)
        whole = is_row_of(json_array_get(rows, i), path);
    return whole ? json_incref(record) : NULL;
}

/* A signal from a person, a batch system or the kernel says nothing about the candidate. */
static bool was_killed(const json_t *row)
{
    static const int signals[] = {SIGTERM, SIGINT, SIGHUP, SIGXCPU};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        if (g_str_has_suffix(row_text(row, "reason"), g_strsignal(signals[i])))
            return true;
    return row_is(row, "status", "timeout") && strstr(row_text(row, "reason"), "killed");
}

bool record_is_outgrown(const json_t *record, const study *s, int64_t memory)
{
    double timeout = row_number(record, "timeout_s"); /* 0 is none */
    bool more_time = timeout > 0 && (s->timeout == 0 || s->timeout > timeout * (1 + 1e-9));
    bool more_memory = (double)memory > row_number(record, "memory");
    const json_t *rows = record_rows(record);
    verdict v = point_verdict(rows, 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        bool check_gave_up =
            row_is(row, "checked", "no") && (s->exhaustive || row == v.best_builtin || row == v.best_own);
        if (was_killed(row) || (row_is(row, "checked", "too big") && more_memory) ||
            ((row_is(row, "status", "timeout") || check_gave_up) && (more_time || more_memory)))
            return true;
    }
    return false;
}
