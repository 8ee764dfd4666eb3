#include "study/results.h"

result *result_new_empty(void) { return g_rc_box_new0(result); }

static void clear_result(void *item)
{
    result *row = item;
    g_free(row->algorithm);
    g_free(row->reason);
    g_free(row->entry_s);
    g_strfreev(row->hosts);
    run_detail_clear(&row->detail);
}

void result_unref(result *row) { g_rc_box_release_full(row, clear_result); }

static size_figures figures_of_sizes(const workload *load, const trial *t)
{
    call_shape call = trial_shape(t);
    int64_t blocks = length_count(call.collective, t->ranks);
    size_figures sizes = {.total_bytes = call.starts[blocks] * call.unit};
    sizes.drawn_mean = (double)sizes.total_bytes / (double)blocks;
    double squares = 0;
    for (int64_t i = 0; i < blocks; i++) {
        double excess = (double)((call.starts[i + 1] - call.starts[i]) * call.unit) - sizes.drawn_mean;
        squares += excess * excess;
    }
    sizes.drawn_sd = sqrt(squares / (double)blocks);
    bool listed = load->law == LISTED;
    sizes.requested_mean = listed ? sizes.drawn_mean : (double)t->bytes;
    sizes.requested_sd = listed ? sizes.drawn_sd : sizes_requested_deviation(load, t->ranks, t->bytes);
    return sizes;
}

static workload_figures figures_of_workload(const workload *load, const result *row)
{
    workload_figures figures = {load->timesteps, .bytes = (double)row->sizes.total_bytes * load->timesteps};
    figures.raw_time_s = result_is_ok(row) ? round_to_ns(row->time_s * load->timesteps) : NAN;
    figures.observed_time_s = figures.raw_time_s + load->pause * (load->timesteps - 1);
    figures.raw_rate = figures.bytes / figures.raw_time_s;
    figures.observed_rate = figures.bytes / figures.observed_time_s;
    return figures;
}

result *result_new(const variant *v, const trial *t, const char *name, const measurement *m)
{
    result *row = result_new_empty();
    *row = (result){.collective = v->collective,
                    .ranks = t->ranks,
                    .bytes = t->bytes,
                    .algorithm = g_strdup(name),
                    .status = m->status,
                    .checked = m->checked,
                    .timed_by = m->timed_by,
                    .reason = g_utf8_make_valid(m->status == STATUS_OK ? "" : m->why.text, -1),
                    .time_s = round_to_ns(measurement_time(m)),
                    .floor_s = NAN,
                    .bound_s = round_to_ns(m->bound_s),
                    .setup_s = round_to_ns(m->setup_s),
                    .has_sizes = collective_is_uneven(v->collective)};
    if (t->arrival_count > 0) {
        sample median = measurement_median(m);
        row->has_arrival = true;
        row->draws = trial_draws(t);
        row->mean_s = round_to_ns(median.mean_s);
        row->worst_s = round_to_ns(median.worst_s);
    }
    if (row->has_sizes)
        row->sizes = figures_of_sizes(&v->load, t);
    if (v->load.timesteps > 0)
        row->workload = figures_of_workload(&v->load, row);
    return row;
}

void result_keep_entries(result *row, const trial *t)
{
    row->entry_s = row->has_arrival ? g_new(double, t->ranks) : NULL;
    for (int rank = 0; rank < t->ranks && row->has_arrival; rank++)
        row->entry_s[rank] = trial_arrival(t, trial_draws(t) - 1, rank);
}

bool result_is_checked(const result *row)
{
    return result_is_ok(row) && (row->checked == CHECKED_ON_DATA || row->checked == CHECKED_BY_PROOF);
}

bool result_is_unchecked(const result *row) { return result_is_ok(row) && !result_is_checked(row); }

result_list *result_list_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)result_unref); }

void result_list_share(result_list *list, const result *row) { g_ptr_array_add(list, g_rc_box_acquire((result *)row)); }

void result_list_extend(result_list *list, const result_list *more)
{
    for (guint i = 0; more && i < more->len; i++)
        result_list_share(list, result_at(more, i));
}

static int compare_points(const result *a, const result *b)
{
    return a->ranks != b->ranks ? COMPARE(a->ranks, b->ranks) : COMPARE(a->bytes, b->bytes);
}

static int by_point_then_time(const void *left, const void *right)
{
    const result *a = *(result *const *)left, *b = *(result *const *)right;
    if (compare_points(a, b) != 0)
        return compare_points(a, b);
    if (result_has_failed(a) || result_has_failed(b))
        return COMPARE(result_has_failed(a), result_has_failed(b));
    if (a->status != b->status)
        return result_is_ok(a) ? -1 : 1;
    if (result_is_ok(a) && a->has_arrival && a->time_s == b->time_s)
        return COMPARE(a->mean_s, b->mean_s);
    return result_is_ok(a) ? COMPARE(a->time_s, b->time_s) : COMPARE(a->bound_s, b->bound_s);
}

void result_list_sort(result_list *rows) { g_ptr_array_sort(rows, by_point_then_time); }

static gboolean fails_alike(const void *group, const void *row)
{
    const result *a = result_at(group, 0), *b = row;
    return a->status == b->status && g_str_equal(a->algorithm, b->algorithm);
}

GPtrArray *failures_by_kind(const result_list *rows, guint first, guint end)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = first; i < end; i++) {
        const result *row = result_at(rows, i);
        if (!result_has_failed(row))
            continue;
        guint group;
        if (!g_ptr_array_find_with_equal_func(groups, row, fails_alike, &group)) {
            group = groups->len;
            g_ptr_array_add(groups, result_list_new());
        }
        result_list_share(groups->pdata[group], row);
    }
    return groups;
}

verdict point_verdict(const result_list *rows, guint first)
{
    verdict v = {.first = first, .end = first};
    for (; v.end < rows->len && compare_points(result_at(rows, v.end), result_at(rows, first)) == 0; v.end++) {
        const result *row = result_at(rows, v.end);
        if (!result_is_ok(row))
            continue;
        if (!v.best_builtin && kind_of_name(row->algorithm) == MPI_LIBRARY)
            v.best_builtin = row;
        if (!v.best_own && kind_of_name(row->algorithm) == LIBCOLL)
            v.best_own = row;
        if (!v.winner && result_is_checked(row))
            v.winner = row;
        else if (!v.runner_up)
            v.runner_up = row;
    }
    return v;
}

const result *verdict_row(const result_list *rows, const verdict *v, const char *name)
{
    for (guint i = v->first; i < v->end; i++)
        if (g_str_equal(result_at(rows, i)->algorithm, name))
            return result_at(rows, i);
    return NULL;
}
