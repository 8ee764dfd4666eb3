#include "study/results_json.h"

#include "study/run_traffic.h"

/* A number of the struct, under its key. A real that is not finite is null. */
typedef struct {
    const char *key;
    size_t offset;
    enum { REAL, WHOLE } form;
} figure;

#define FIGURE(key, member, form) {key, offsetof(result, member), form}

static const figure bounds_and_setup[] = {
    FIGURE("floor_s", floor_s, REAL), FIGURE("bound_s", bound_s, REAL), FIGURE("setup_s", setup_s, REAL), {0}};

static const figure arrivals[] = {
    FIGURE("draws", draws, WHOLE), FIGURE("mean_s", mean_s, REAL), FIGURE("worst_s", worst_s, REAL), {0}};

static const figure sizes[] = {
    FIGURE("requested_mean", sizes.requested_mean, REAL), FIGURE("requested_sd", sizes.requested_sd, REAL),
    FIGURE("drawn_mean", sizes.drawn_mean, REAL),         FIGURE("drawn_sd", sizes.drawn_sd, REAL),
    FIGURE("total_bytes", sizes.total_bytes, WHOLE),      {0}};

static const figure timesteps[] = {FIGURE("timesteps", workload.timesteps, WHOLE),
                                   FIGURE("workload_bytes", workload.bytes, REAL),
                                   FIGURE("raw_time_s", workload.raw_time_s, REAL),
                                   FIGURE("observed_time_s", workload.observed_time_s, REAL),
                                   FIGURE("raw_rate_Bps", workload.raw_rate, REAL),
                                   FIGURE("observed_rate_Bps", workload.observed_rate, REAL),
                                   {0}};

static json_t *real_or_null(double value) { return isfinite(value) ? json_real(value) : json_null(); }
static double real_or_nan(const json_t *value) { return json_is_number(value) ? json_number_value(value) : NAN; }

static void write_figures(json_t *object, const result *row, const figure *list)
{
    for (const figure *each = list; each->key; each++) {
        const void *member = (const char *)row + each->offset;
        json_object_set_new(object, each->key,
                            each->form == WHOLE ? json_integer(*(const int64_t *)member)
                                                : real_or_null(*(const double *)member));
    }
}

static void read_figures(const json_t *object, result *row, const figure *list)
{
    for (const figure *each = list; each->key; each++) {
        void *member = (char *)row + each->offset;
        const json_t *value = json_object_get(object, each->key);
        if (each->form == WHOLE)
            *(int64_t *)member = json_integer_value(value);
        else
            *(double *)member = real_or_nan(value);
    }
}

static json_t *events_to_json(const run_detail *detail)
{
    json_t *events = json_array();
    for (int i = 0; i < detail->events.count; i++) {
        const step_event *e = &detail->events.at[i];
        json_array_append_new(events, json_pack("[i s i I f f]", e->rank, step_kind_name(e->kind), e->peer,
                                                (json_int_t)e->bytes, e->start_s, e->end_s));
    }
    return events;
}

static void write_merges(json_t *object, const run_detail *detail)
{
    json_t *steps = json_array();
    for (int i = 0; i < detail->merges.count; i++) {
        const merge_step *m = &detail->merges.at[i];
        json_array_append_new(steps, json_pack("{si si si sI sf}", "participants", m->participants, "groups", m->groups,
                                               "largest_group", m->largest_group, "bytes", (json_int_t)m->bytes,
                                               "time_s", round_to_ns(m->time_s)));
    }
    json_object_set_new(object, "steps", steps);
    json_object_set_new(object, "leader_peak_bytes", json_integer(detail->leader_peak_bytes));
    json_object_set_new(object, "root_peak_bytes", json_integer(detail->root_peak_bytes));
}

static json_t *ranks_to_json(const result *row)
{
    g_autofree rank_traffic *traffic = traffic_by_rank(&row->detail);
    json_t *ranks = json_array();
    for (int rank = 0; rank < row->detail.finish_s.count; rank++) {
        json_t *entry = json_pack("{si ss sf}", "rank", rank, "host", row->hosts[rank], "time_s",
                                  round_to_ns(row->detail.finish_s.at[rank]));
        if (row->entry_s)
            json_object_set_new(entry, "entry_s", json_real(row->entry_s[rank]));
        const rank_traffic *own = &traffic[rank];
        if (row->detail.has_events)
            json_object_update_new(entry, json_pack("{sI sI sI sI}", "sends", (json_int_t)own->sends, "bytes_sent",
                                                    (json_int_t)own->bytes_sent, "receives", (json_int_t)own->receives,
                                                    "bytes_received", (json_int_t)own->bytes_received));
        json_array_append_new(ranks, entry);
    }
    return ranks;
}

static json_t *row_to_json(const result *row)
{
    json_t *object =
        json_pack("{ss si sI ss ss so ss?}", "collective", row->collective->name, "ranks", row->ranks, "bytes",
                  (json_int_t)row->bytes, "algorithm", row->algorithm, "status", status_names[row->status], "time_s",
                  real_or_null(row->time_s), "checked", check_names[row->checked]);
    write_figures(object, row, bounds_and_setup);
    json_object_set_new(object, "reason", json_string(row->reason));
    json_object_set_new(object, "timed_by", result_is_ok(row) ? json_string(timer_names[row->timed_by]) : json_null());
    if (row->detail.has_events)
        json_object_set_new(object, "events", events_to_json(&row->detail));
    if (row->detail.has_merges)
        write_merges(object, &row->detail);
    if (row->has_arrival)
        write_figures(object, row, arrivals);
    if (row->has_sizes)
        write_figures(object, row, sizes);
    if (row->workload.timesteps > 0)
        write_figures(object, row, timesteps);
    if (row->hosts)
        json_object_set_new(object, "per_rank", ranks_to_json(row));
    return object;
}

json_t *results_to_json(const result_list *rows)
{
    json_t *array = json_array();
    for (guint i = 0; i < rows->len; i++)
        json_array_append_new(array, row_to_json(result_at(rows, i)));
    return array;
}

/* `count` if it is none of them. */
static int index_of(const char *name, const char *const *names, int count)
{
    int index = 0;
    while (index < count && g_strcmp0(name, names[index]) != 0)
        index++;
    return index;
}

static result *row_from_json(json_t *object)
{
    const char *collective_name, *name, *status, *why = "";
    int ranks;
    json_int_t bytes;
    if (json_unpack(object, "{ss si sI ss ss s?s}", "collective", &collective_name, "ranks", &ranks, "bytes", &bytes,
                    "algorithm", &name, "status", &status, "reason", &why) != 0)
        return NULL;
    const char *checked = json_string_value(json_object_get(object, "checked"));
    const char *timer = json_string_value(json_object_get(object, "timed_by"));
    g_autoptr(result) row = result_new_empty();
    *row = (result){.collective = catalog_find(collective_name),
                    .ranks = ranks,
                    .bytes = bytes,
                    .algorithm = g_strdup(name),
                    .status = index_of(status, status_names, STATUS_COUNT),
                    .checked = index_of(checked, check_names, CHECK_KIND_COUNT),
                    .timed_by = timer ? index_of(timer, timer_names, TIMER_COUNT) : TIMED_BY_SMPI,
                    .reason = g_strdup(why),
                    .time_s = real_or_nan(json_object_get(object, "time_s")),
                    .has_arrival = json_object_get(object, arrivals[0].key) != NULL,
                    .has_sizes = json_object_get(object, sizes[0].key) != NULL};
    read_figures(object, row, bounds_and_setup);
    read_figures(object, row, arrivals);
    read_figures(object, row, sizes);
    read_figures(object, row, timesteps);
    bool known = row->collective && *name && row->status != STATUS_COUNT && row->checked != CHECK_KIND_COUNT &&
                 row->timed_by != TIMER_COUNT;
    bool has_its_time = !result_is_ok(row) || row->time_s >= 0;
    return known && has_its_time ? g_steal_pointer(&row) : NULL;
}

result_list *results_from_json(const json_t *array)
{
    g_autoptr(GPtrArray) rows = result_list_new();
    for (size_t i = 0; i < json_array_size(array); i++) {
        result *row = row_from_json(json_array_get(array, i));
        if (!row)
            return NULL;
        g_ptr_array_add(rows, row);
    }
    return g_steal_pointer(&rows);
}
