#include "export/timings.h"

#include "study/run.h"

static bool is_searched(const timings *t, int64_t bytes)
{
    for (guint i = 0; i < t->searched->len; i++)
        if (g_array_index(t->searched, int64_t, i) == bytes)
            return true;
    return false;
}

/* Neither SMPI's algorithms nor users' own are in the drop-in. */
static bool is_in_catalog(const timings *t, const result *row)
{
    choice chosen;
    reason why;
    return choice_parse(t->study->variant.collective, row->algorithm, &chosen, &why);
}

timings timings_new(const study *s, int ranks, const result_list *stored_rows)
{
    timings t = {s, ranks, s->sizes, result_list_new(), .searched = g_array_new(false, false, sizeof(int64_t))};
    for (guint i = 0; i < stored_rows->len; i++) {
        const result *row = result_at(stored_rows, i);
        int64_t bytes = row->bytes;
        t.has_own = t.has_own || is_in_catalog(&t, row);
        if (row->ranks != ranks)
            continue;
        result_list_share(t.rows, row);
        if (is_in_catalog(&t, row) && !is_searched(&t, bytes))
            g_array_append_val(t.searched, bytes);
    }
    return t;
}

void timings_clear(timings *t)
{
    g_ptr_array_unref(t->rows);
    g_array_unref(t->searched);
    g_clear_error(&t->error);
}

static bool keep_rows(result_list *rows, void *t, GError **error)
{
    (void)error;
    result_list_extend(((timings *)t)->rows, rows);
    return true;
}

static void simulate(timings *t, const int64_t *sizes, int count, GStrv algorithms)
{
    study part = *t->study;
    part.algorithms = algorithms;
    part.plugins = NULL; /* no export can name one */
    part.exhaustive = false;
    part.plays_named = true;
    if (!t->error && count > 0)
        study_run(&part, t->ranks, sizes, count, keep_rows, t, &t->error);
}

/* Whether running it by name would tell more: its time, or whether its answer is right. */
static bool is_provisional(const result *row)
{
    return !row || row->status == STATUS_PRUNED || (result_is_ok(row) && row->checked == NOT_CHECKED);
}

static const result *find_row(const timings *t, int64_t bytes, const char *name)
{
    const result *found = NULL;
    for (guint i = 0; i < t->rows->len; i++) {
        const result *row = result_at(t->rows, i);
        if (row->bytes == bytes && g_str_equal(row->algorithm, name) && is_provisional(found))
            found = row;
    }
    return found;
}

bool timings_gave_up(const timings *t, int64_t bytes, const char *name)
{
    const result *row = find_row(t, bytes, name);
    return row && row->status == STATUS_TIMEOUT;
}

void timings_prepare(timings *t, int64_t bytes, const char *const *names, int count)
{
    const char **lacking = g_new0(const char *, count + 1);
    int used = 0;
    for (int i = 0; i < count; i++)
        if (names[i] && is_provisional(find_row(t, bytes, names[i])))
            lacking[used++] = names[i];
    if (t->stand_in)
        t->stand_in(t, bytes, lacking);
    else
        simulate(t, &bytes, used > 0, (GStrv)lacking);
    g_free(lacking);
}

double timings_of(timings *t, int64_t bytes, const char *name, double limit)
{
    const result *row = find_row(t, bytes, name);
    if (row && is_provisional(row) && (result_is_ok(row) ? row->time_s : row->bound_s) > limit)
        return INFINITY;
    timings_prepare(t, bytes, &name, 1);
    row = find_row(t, bytes, name);
    return result_is_checked(row) ? row->time_s : INFINITY;
}

void timings_search(timings *t, const GArray *sizes)
{
    guint known = t->searched->len;
    for (guint i = 0; i < sizes->len; i++)
        if (!is_searched(t, g_array_index(sizes, int64_t, i)))
            g_array_append_val(t->searched, g_array_index(sizes, int64_t, i));
    if (t->stand_in) {
        for (; known < t->searched->len; known++)
            t->stand_in(t, g_array_index(t->searched, int64_t, known), NULL);
        return;
    }
    /* A glob selects a family without asking that it run to its end. */
    g_autoptr(GPtrArray) families = g_ptr_array_new_with_free_func(g_free);
    for (const algorithm *entry = t->study->variant.collective->algorithms; entry->name; entry++)
        if (!entry->on_request)
            g_ptr_array_add(families, g_strconcat(entry->name, ":*", NULL));
    g_ptr_array_add(families, NULL);
    simulate(t, &g_array_index(t->searched, int64_t, known), t->searched->len - known,
             t->has_own && t->study->algorithms ? t->study->algorithms : (GStrv)families->pdata);
}

const result *timings_best(const timings *t, int64_t bytes, bool own)
{
    const result *best = NULL;
    for (guint i = 0; i < t->rows->len; i++) {
        const result *row = result_at(t->rows, i);
        if (row->bytes == bytes && result_is_checked(row) && (!own || is_in_catalog(t, row)) &&
            (!best || row->time_s < best->time_s))
            best = row;
    }
    return best;
}

int64_t timings_size_between(const timings *t, int64_t low, int64_t high, double share)
{
    int64_t unit = MAX(variant_shape(&t->study->variant, t->ranks, 0).unit, 1);
    int64_t bytes = llround(pow(MAX(low, unit), 1 - share) * pow(high, share) / unit) * unit;
    return bytes > low && bytes < high ? bytes : 0;
}
