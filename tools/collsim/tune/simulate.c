#include "tune/simulate.h"

#include "collectives/facts.h"
#include "rules/rating.h"
#include "study/contender.h"
#include "study/options.h"
#include "study/run.h"
#include "study/testbed.h"
#include "support/memfile.h"
#include "support/progress.h"

/* The contests [first, end), which share their collective and allocation. */
typedef struct {
    const site *site;
    const contest_list *contests;
    guint first, end;
    study *study;   /* it is made when it is first needed, and outlives the batch */
    json_t *answer; /* by size and name: the simulated seconds, or null for one that was cut short */
} batch;

typedef bool batch_simulator(batch *b, GError **error);
typedef void answer_taker(const batch *b, contest *c, json_t *times);

const char *simulated_library(const site *s, const collective *which)
{
    const char *mpi = s->request->mpi;
    const char *name = g_strcmp0(mpi, "smpi") == 0    ? BUILTIN_PREFIX "default"
                       : g_strcmp0(mpi, "mpich") == 0 ? BUILTIN_PREFIX "mpich"
                                                      : BUILTIN_PREFIX "ompi";
    return builtin_find(&facts_of(which)->builtins, name) ? name : BUILTIN_PREFIX "default";
}

static const contest *first_of(const batch *b) { return contest_at(b->contests, b->first); }

static json_t *times_at(json_t *answer, int64_t bytes)
{
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT, bytes);
    if (!json_object_get(answer, key))
        json_object_set_new(answer, key, json_object());
    return json_object_get(answer, key);
}

static char *hostfile_of(const batch *b)
{
    const allocation *a = first_of(b)->where;
    g_autofree int *hosts = g_new(int, a->slots.count);
    for (int rank = 0; rank < a->slots.count; rank++)
        hosts[rank] = b->site->slots.host.at[a->slots.at[rank]];
    return placement_hostfile(&(placement){a->slots.count, hosts}, b->site->machine);
}

static bool prepare_study(const batch *b, GError **error)
{
    const collective *which = first_of(b)->collective;
    if (b->study->variant.collective == which)
        return true;
    study_clear(b->study);
    *b->study = (study){0};
    /* Each batch gives its own ranks and sizes, so these only have to be valid. */
    study_options options = {.platform = b->site->platform_path,
                             .ranks = "1",
                             .collective = (char *)which->name,
                             .sizes = which->counts == NO_DATA ? NULL : "8",
                             .jobs = b->site->request->jobs,
                             .placement.seed = 1};
    b->study->without_builtins = true;
    return study_from_options(&options, b->study, error);
}

static bool simulate_on_hosts(batch *b, const char *hosts, batch_simulator *simulate, GError **error)
{
    if (!prepare_study(b, error) || !(b->study->placement.hostfile = memfile_new(hosts, error)))
        return false;
    b->study->arrival = first_of(b)->skew;
    bool done = simulate(b, error);
    b->study->arrival = (arrival){TOGETHER};
    g_clear_pointer(&b->study->placement.hostfile, memfile_free);
    return done;
}

/* The file is named after all that the answer depends on. */
static char *answer_path(const batch *b, const char *hosts)
{
    g_autofree char *platform = g_path_get_basename(b->site->platform_path);
    g_autoptr(GString) question = g_string_new(platform);
    g_string_append_printf(question, "%s\n%s", hosts, first_of(b)->collective->name);
    for (guint i = b->first; i < b->end; i++) {
        const contest *c = contest_at(b->contests, i);
        g_string_append_printf(question, "\n%" G_GINT64_FORMAT, c->bytes);
        if (c->skew.law != TOGETHER) /* the rest of it follows from the request */
            g_string_append_printf(question, " skew %d %a", c->skew.law, c->skew.seconds);
        for (int name = 0; name < c->field.count; name++)
            g_string_append_printf(question, " %s", c->field.at[name]);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, question->str, -1);
    return g_strdup_printf("%s/%s.simulated", b->site->steps, digest);
}

static bool answer_batch(batch *b, batch_simulator *simulate, GError **error)
{
    g_autofree char *hosts = hostfile_of(b), *path = answer_path(b, hosts);
    if ((b->answer = json_load_file(path, 0, NULL)))
        return true;
    b->answer = json_object();
    if (!simulate_on_hosts(b, hosts, simulate, error))
        return false;
    g_autofree char *text = json_dumps(b->answer, JSON_COMPACT);
    return g_file_set_contents(path, text, -1, error);
}

/* Each contest has a skew of its own. */
static bool share_a_study(const contest *a, const contest *b)
{
    return a->where == b->where && a->collective == b->collective && a->skew.law == TOGETHER && b->skew.law == TOGETHER;
}

static bool run_batches(const site *s, const contest_list *contests, batch_simulator *simulate, answer_taker *take,
                        GError **error)
{
    g_auto(study) shared = {0};
    bool going = true;
    for (batch b = {s, contests, .study = &shared}; going && b.end < contests->len; b.first = b.end) {
        b.end = b.first + 1;
        while (b.end < contests->len && share_a_study(first_of(&b), contest_at(contests, b.end)))
            b.end++;
        going = answer_batch(&b, simulate, error);
        for (guint i = b.first; going && i < b.end; i++)
            take(&b, contest_at(contests, i), times_at(b.answer, contest_at(contests, i)->bytes));
        json_decref(b.answer);
    }
    return going;
}

static bool keep_rows(result_list *rows, void *answer, GError **error)
{
    (void)error;
    for (guint i = 0; i < rows->len; i++) {
        const result *row = result_at(rows, i);
        if (!result_has_failed(row))
            json_object_set_new(times_at(answer, row->bytes), row->algorithm,
                                result_is_ok(row) ? json_real(row->time_s) : json_null());
    }
    return true;
}

static bool search_batch(batch *b, GError **error)
{
    g_autofree int64_t *sizes = g_new(int64_t, b->end - b->first);
    for (guint i = b->first; i < b->end; i++)
        sizes[i - b->first] = contest_at(b->contests, i)->bytes;
    return study_run(b->study, first_of(b)->where->slots.count, sizes, (int)(b->end - b->first), keep_rows, b->answer,
                     error);
}

/* The times come fastest first. One that was cut short is behind the first, whatever the cost model says. */
static void take_search(const batch *b, contest *c, json_t *times)
{
    layout *where = site_layout(b->site, c->where);
    rating_request request = {c->collective, .bytes = c->bytes, .where = where, .prices = &b->site->prices};
    bool is_ranked = c->ranking.count > 0;
    double best_s = 0;
    const char *name;
    json_t *time;
    for (int i = 0; i < c->entries.count; i++) { /* they were of an earlier fit */
        c->entries.at[i].simulated_s = NAN;
        c->entries.at[i].is_exact = false;
    }
    json_object_foreach (times, name, time) {
        entry *e = contest_entry(c, name);
        if (json_is_null(time)) {
            e->estimated_s = fmax(rating_estimate(&request, name), nextafter(best_s, INFINITY));
            continue;
        }
        e->estimated_s = e->simulated_s = json_number_value(time);
        best_s = best_s > 0 ? best_s : e->simulated_s;
        if (!is_ranked)
            APPEND(c->ranking) = e->name;
    }
    layout_free(where);
}

bool simulate_search(const site *s, const contest_list *contests, GError **error)
{
    return run_batches(s, contests, search_batch, take_search, error);
}

typedef struct {
    json_t *times;
    const char *name;
    int *running;
} awaited_time;

static void keep_time(measurement *m, void *user)
{
    g_autofree awaited_time *awaited = user;
    --*awaited->running;
    if (m->status == STATUS_OK)
        json_object_set_new(awaited->times, awaited->name, json_real(measurement_time(m)));
}

static bool time_batch(batch *b, GError **error)
{
    g_autoptr(testbed) bed = NULL;
    int running = 0;
    for (guint i = b->first; i < b->end; i++) {
        const contest *c = contest_at(b->contests, i);
        for (const char **name = c->field.at; name < c->field.at + c->field.count; name++) {
            if (!isnan(contest_find(c, *name)->simulated_s))
                continue;
            if (!bed && !(bed = testbed_new(b->study, c->where->slots.count, NULL, error)))
                return false;
            g_autofree trial *t = testbed_trial(bed, c->bytes);
            g_strlcpy(t->algorithm, kind_of_name(*name) == LIBCOLL ? *name : simulated_library(b->site, c->collective),
                      sizeof t->algorithm);
            t->timed_by = player_may_time(t) ? TIMED_BY_PLAYER : TIMED_BY_SMPI;
            awaited_time awaited = {times_at(b->answer, c->bytes), *name, &running};
            running++;
            bed->backend->submit(bed->backend, t, c->bytes, keep_time, g_memdup2(&awaited, sizeof awaited));
        }
    }
    bool going = true;
    for (int all = running; going && running > 0; going = bed->backend->wait(bed->backend, error))
        progress_show(1 - (double)running / all, "%s on %d ranks", first_of(b)->collective->name, bed->layout->ranks);
    progress_end();
    return going;
}

static void take_times(const batch *b, contest *c, json_t *times)
{
    (void)b;
    const char *name;
    json_t *time;
    json_object_foreach (times, name, time)
        contest_entry(c, name)->simulated_s = json_number_value(time);
}

bool simulate_fields(const site *s, const contest_list *contests, GError **error)
{
    return run_batches(s, contests, time_batch, take_times, error);
}
