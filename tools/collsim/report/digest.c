#include "report/digest.h"

#include <string.h>

static const reference libraries[MOST_REFERENCES] = {
    {"smpi:mpich", "MPICH"}, {"smpi:ompi", "Open MPI"}, {"smpi:mvapich2", "MVAPICH2"}, {"smpi:impi", "Intel MPI"}};
static const reference baselines[MOST_REFERENCES] = {
    {"smpi:default", "smpi:default"}, {"flat", "flat"}, {"in_node", "in_node"}, {"balanced", "balanced"}};

char *family_of(const json_t *row)
{
    const char *name = row_text(row, "algorithm");
    /* Parameters are :KEY=VALUE. Any other colon ends a prefix, as in smpi:rdb. */
    const char *value = strchr(name, '='), *end = value ? g_strrstr_len(name, value - name, ":") : NULL;
    return end ? g_strndup(name, end - name) : g_strdup(name);
}

double time_of_row(const json_t *row) { return row_is(row, "status", "ok") ? row_number(row, "time_s") : 0; }

double loss_of_row(const finding *f, const json_t *row)
{
    return time_of_row(f->verdict.winner) > 0 ? time_of_row(row) / time_of_row(f->verdict.winner) : 0;
}

double gain_at(const finding *f)
{
    return f->best_reference < 0 ? 0 : loss_of_row(f, f->references[f->best_reference]);
}

static const json_t *best_of_family(const digest *d, const finding *f, const char *family)
{
    for (size_t i = f->verdict.first; i < f->verdict.end; i++) {
        g_autofree char *its = family_of(json_array_get(d->rows, i));
        if (g_str_equal(its, family))
            return json_array_get(d->rows, i);
    }
    return NULL;
}

static void add_reference(digest *d, reference wanted)
{
    int index = d->reference_count;
    for (finding *f = d->points; f < d->points + d->count; f++) {
        const json_t *row = f->references[index] = best_of_family(d, f, wanted.family);
        if (row) {
            d->references[index] = wanted;
            d->reference_count = index + 1;
        }
        if (time_of_row(row) > 0 &&
            (f->best_reference < 0 || time_of_row(row) < time_of_row(f->references[f->best_reference])))
            f->best_reference = index;
    }
}

digest *digest_new(json_t *rows)
{
    digest *d = g_new0(digest, 1);
    d->rows = rows;
    GArray *points = g_array_new(false, false, sizeof(finding));
    for (size_t next = 0; next < json_array_size(rows);) {
        const json_t *row = json_array_get(rows, next);
        finding f = {(int)row_number(row, "ranks"), (int64_t)row_number(row, "bytes"), row_number(row, "floor_s"),
                     point_verdict(rows, next), .best_reference = -1};
        g_array_append_val(points, f);
        next = f.verdict.end;
    }
    d->count = (int)points->len;
    d->points = (finding *)(void *)g_array_free(points, false);
    for (int i = 0; i < MOST_REFERENCES; i++)
        add_reference(d, libraries[i]);
    d->has_libraries = d->reference_count > 0;
    for (int i = 0; i < MOST_REFERENCES && !d->has_libraries; i++)
        add_reference(d, baselines[i]);
    return d;
}

void digest_free(digest *d)
{
    json_decref(d->rows);
    g_free(d->points);
    g_free(d);
}

stretch same_ranks(const digest *d, const finding *last)
{
    stretch s = {last, last + 1};
    while (s.first > d->points && s.first[-1].ranks == last->ranks)
        s.first--;
    return s;
}

json_t *list_under(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}
