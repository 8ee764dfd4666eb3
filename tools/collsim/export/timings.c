#include "export/timings.h"

#include "study/results.h"

static bool is_searched(const timings *t, int64_t bytes)
{
    for (guint i = 0; i < t->searched->len; i++)
        if (g_array_index(t->searched, int64_t, i) == bytes)
            return true;
    return false;
}

/* Neither SMPI's algorithms nor users' own are in the drop-in. */
static bool is_in_catalog(const timings *t, const json_t *row)
{
    choice chosen;
    reason why;
    return choice_parse(t->study->variant.collective, row_text(row, "algorithm"), &chosen, &why);
}

timings timings_new(const study *s, int ranks, const json_t *stored_rows)
{
    timings t = {s, ranks, s->sizes, json_array(), .searched = g_array_new(false, false, sizeof(int64_t))};
    for (size_t i = 0; i < json_array_size(stored_rows); i++) {
        json_t *row = json_array_get(stored_rows, i);
        int64_t bytes = row_number(row, "bytes");
        t.has_own = t.has_own || is_in_catalog(&t, row);
        if (row_number(row, "ranks") != ranks)
            continue;
        json_array_append(t.rows, row);
        if (is_in_catalog(&t, row) && !is_searched(&t, bytes))
            g_array_append_val(t.searched, bytes);
    }
    return t;
}

void timings_clear(timings *t)
{
    json_decref(t->rows);
    g_array_unref(t->searched);
    g_clear_error(&t->error);
}

static bool keep_rows(json_t *rows, void *t, GError **error)
{
    (void)error;
    json_array_extend(((timings *)t)->rows, rows);
    return true;
}

static void simulate(timings *t, const int64_t *sizes, int count, GStrv algorithms)
{
    study part = *t->study;
    part.algorithms = algorithms;
    part.plugins = NULL; /* no export can name one */
    part.exhaustive = false;
    if (!t->error && count > 0)
        study_run(&part, t->ranks, sizes, count, keep_rows, t, &t->error);
}

/* A later row supersedes a pruned one. */
static const json_t *find_row(const timings *t, int64_t bytes, const char *name)
{
    const json_t *found = NULL;
    for (size_t i = 0; i < json_array_size(t->rows); i++) {
        const json_t *row = json_array_get(t->rows, i);
        if (row_number(row, "bytes") == bytes && row_is(row, "algorithm", name) &&
            (!found || row_is(found, "status", "pruned")))
            found = row;
    }
    return found;
}

void timings_prepare(timings *t, int64_t bytes, const char *const *names, int count)
{
    const char **lacking = g_new0(const char *, count + 1);
    int used = 0;
    for (int i = 0; i < count; i++) {
        const json_t *row = names[i] ? find_row(t, bytes, names[i]) : NULL;
        if (names[i] && (!row || row_is(row, "status", "pruned")))
            lacking[used++] = names[i];
    }
    simulate(t, &bytes, used > 0, (GStrv)lacking);
    g_free(lacking);
}

double timings_of(timings *t, int64_t bytes, const char *name, double limit)
{
    const json_t *row = find_row(t, bytes, name);
    if (row && row_is(row, "status", "pruned") && row_number(row, "bound_s") > limit)
        return INFINITY;
    timings_prepare(t, bytes, &name, 1);
    row = find_row(t, bytes, name);
    return row && row_is(row, "status", "ok") ? row_number(row, "time_s") : INFINITY;
}

void timings_search(timings *t, const GArray *sizes)
{
    guint known = t->searched->len;
    for (guint i = 0; i < sizes->len; i++)
        if (!is_searched(t, g_array_index(sizes, int64_t, i)))
            g_array_append_val(t->searched, g_array_index(sizes, int64_t, i));
    /* A glob selects a family without asking that it run to its end. */
    g_autoptr(GPtrArray) families = g_ptr_array_new_with_free_func(g_free);
    for (const algorithm *entry = t->study->variant.collective->algorithms; entry->name; entry++)
        if (!entry->on_request)
            g_ptr_array_add(families, g_strconcat(entry->name, ":*", NULL));
    g_ptr_array_add(families, NULL);
    simulate(t, &g_array_index(t->searched, int64_t, known), t->searched->len - known,
             t->has_own && t->study->algorithms ? t->study->algorithms : (GStrv)families->pdata);
}

const json_t *timings_best(const timings *t, int64_t bytes, bool own)
{
    const json_t *best = NULL;
    for (size_t i = 0; i < json_array_size(t->rows); i++) {
        const json_t *row = json_array_get(t->rows, i);
        if (row_number(row, "bytes") == bytes && row_is(row, "status", "ok") && (!own || is_in_catalog(t, row)) &&
            (row_is(row, "checked", "data") || row_is(row, "checked", "proof")) &&
            (!best || row_number(row, "time_s") < row_number(best, "time_s")))
            best = row;
    }
    return best;
}
