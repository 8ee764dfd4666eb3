#include "report/overview.h"

#include "collectives/facts.h"
#include "support/units.h"
#include "words/ties.h"

#include <string.h>

#define IMITATION(name, library) {BUILTIN_PREFIX name, library " (SMPI)", "SMPI's imitation of " library}
static const reference libraries[MOST_REFERENCES] = {IMITATION("mpich", "MPICH"), IMITATION("ompi", "Open MPI"),
                                                     IMITATION("mvapich2", "MVAPICH2"), IMITATION("impi", "Intel MPI")};

char *family_of(const result *row)
{
    const char *name = row->algorithm;
    /* Parameters are :KEY=VALUE. Any other colon ends a prefix, as in smpi:rdb. */
    const char *value = strchr(name, '='), *end = value ? g_strrstr_len(name, value - name, ":") : NULL;
    return end ? g_strndup(name, end - name) : g_strdup(name);
}

double time_of_row(const result *row) { return result_is_ok(row) ? row->time_s : 0; }

double loss_of_row(const point_summary *f, const result *row)
{
    return time_of_row(f->verdict.winner) > 0 ? time_of_row(row) / time_of_row(f->verdict.winner) : 0;
}

char *ratio_text(const overview *view, const result *row, const result *winner)
{
    if (!row)
        return g_strdup("–");
    if (!result_is_ok(row))
        return g_strconcat(status_names[row->status],
                           g_str_has_prefix(row->algorithm, BUILTIN_PREFIX) && result_has_failed(row) ? " in SMPI" : "",
                           NULL);
    return against_winner(row, winner, view->on_machine, "×");
}

double gain_at(const point_summary *f)
{
    return f->best_reference < 0 ? 0 : loss_of_row(f, f->references[f->best_reference]);
}

static const result *best_of_family(const overview *view, const point_summary *f, const char *family)
{
    for (guint i = f->verdict.first; i < f->verdict.end; i++) {
        g_autofree char *its = family_of(result_at(view->rows, i));
        if (g_str_equal(its, family))
            return result_at(view->rows, i);
    }
    return NULL;
}

static void add_reference(overview *view, reference wanted)
{
    int index = view->reference_count;
    for (point_summary *f = view->points; f < view->points + view->count; f++) {
        const result *row = f->references[index] = best_of_family(view, f, wanted.family);
        if (row) {
            view->references[index] = wanted;
            view->reference_count = index + 1;
        }
        if (time_of_row(row) > 0 &&
            (f->best_reference < 0 || time_of_row(row) < time_of_row(f->references[f->best_reference])))
            f->best_reference = index;
    }
}

overview *overview_open(const char *dir, const char *label, bool may_simulate, GError **error)
{
    store *st = store_open(dir, error);
    if (!st)
        return NULL;
    result_list *rows = store_rows(st);
    overview *view = g_new(overview, 1);
    *view = (overview){g_strdup(label),
                       st,
                       store_study(st),
                       rows,
                       .on_machine = store_study(st)->on_machine,
                       .may_simulate = may_simulate,
                       .maps = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)level_map_free)};
    GArray *points = g_array_new(false, false, sizeof(point_summary));
    for (guint next = 0; next < rows->len;) {
        const result *row = result_at(rows, next);
        point_summary f = {row->ranks, row->bytes, isnan(row->floor_s) ? 0 : row->floor_s, point_verdict(rows, next),
                           .best_reference = -1};
        g_array_append_val(points, f);
        next = f.verdict.end;
    }
    view->count = (int)points->len;
    view->points = (point_summary *)(void *)g_array_free(points, false);
    for (int i = 0; i < MOST_REFERENCES; i++)
        add_reference(view, libraries[i]);
    view->has_libraries = view->reference_count > 0;
    if (!view->has_libraries)
        add_reference(view, (reference){LIBRARY_ALGORITHM, LIBRARY_ALGORITHM, "the MPI library's own choice"});
    const char *const *baselines =
        view->reference_count > 0 ? NULL : facts_of(result_at(rows, 0)->collective)->baselines;
    for (int i = 0; baselines && i < MOST_REFERENCES && baselines[i]; i++)
        add_reference(view, (reference){baselines[i], baselines[i], baselines[i]});
    if (view->reference_count == 0)
        add_reference(view, (reference){BUILTIN_PREFIX "default", BUILTIN_PREFIX "default", "SMPI's default"});
    return view;
}

void overview_free(overview *view)
{
    g_ptr_array_unref(view->rows);
    g_hash_table_unref(view->maps);
    store_free(view->store);
    g_free(view->label);
    g_free(view->points);
    g_free(view);
}

const level_map *overview_map(const overview *view, int ranks, GError **error)
{
    if (*error)
        return NULL;
    level_map *map = g_hash_table_lookup(view->maps, GINT_TO_POINTER(ranks));
    if (!map && (map = level_map_of_study(view->study, ranks, error)))
        g_hash_table_insert(view->maps, GINT_TO_POINTER(ranks), map);
    return map;
}

int best_reference_over(const overview *view, point_range points)
{
    int best = -1, best_count = 0;
    double best_logarithms = INFINITY;
    for (int i = 0; i < view->reference_count; i++) {
        double logarithms = 0;
        int count = 0;
        for (const point_summary *f = points.first; f < points.end; f++) {
            double loss = loss_of_row(f, f->references[i]);
            logarithms += loss > 0 ? log(loss) : 0;
            count += loss > 0;
        }
        if (count > best_count || (count > 0 && count == best_count && logarithms < best_logarithms)) {
            best = i;
            best_count = count;
            best_logarithms = logarithms;
        }
    }
    return best;
}

point_range same_ranks(const overview *view, const point_summary *last)
{
    point_range s = {last, last + 1};
    while (s.first > view->points && s.first[-1].ranks == last->ranks)
        s.first--;
    return s;
}

bool has_unchecked_rival(const overview *view, point_range points)
{
    bool any = false;
    for (const point_summary *f = points.first; f < points.end; f++) {
        any |= view->has_libraries && result_is_unchecked(f->verdict.best_builtin);
        for (int i = 0; i < view->reference_count; i++)
            any |= result_is_unchecked(f->references[i]);
    }
    return any;
}
