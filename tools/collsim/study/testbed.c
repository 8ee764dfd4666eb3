#include "study/testbed.h"

#include "placement/rank_layout.h"

/* A schedule may take a quarter of the memory, at about so much for each message. */
enum { SCHEDULE_SHARE = 4, BYTES_A_MESSAGE = 500 };

static void take_setup(measurement *m, void *user)
{
    testbed *bed = user;
    bed->setup_s = measurement_time(m);
    bed->setup_known = true;
}

static void time_setup(testbed *bed, bool is_wanted)
{
    bed->setup_s = NAN;
    bed->setup_known = !is_wanted || bed->layout->ranks > MOST_RANKS_FOR_SMPI;
    if (bed->setup_known)
        return;
    trial setup = {.collective = catalog_index(bed->study->variant.collective),
                   .ranks = bed->layout->ranks,
                   .purpose = TIME_SETUP,
                   .repeats = 1,
                   .timeout_s = bed->study->timeout};
    bed->backend->submit(bed->backend, &setup, G_MAXINT64, take_setup, bed);
}

testbed *testbed_new(const study *s, int ranks, message_trace *trace, GError **error)
{
    g_autoptr(testbed) bed = g_new0(testbed, 1);
    bed->study = s;
    bed->placement = placement_new(s->machine, &s->placement, ranks, error);
    if (!bed->placement || !(bed->layout = placement_layout(s->machine, s->costs, bed->placement, error)))
        return NULL;
    backend_setup setup = {.machine = s->machine,
                           .costs = s->costs,
                           .placement = bed->placement,
                           .layout = bed->layout,
                           .plugins = s->plugins,
                           .race = s->race,
                           .trace = trace,
                           .jobs = s->jobs,
                           .memory = s->memory,
                           .timeout_s = s->timeout,
                           .verbose = s->verbose};
    bed->backend = s->open_backend(&setup, error);
    if (!bed->backend)
        return NULL;
    time_setup(bed, !trace);
    return g_steal_pointer(&bed);
}

void testbed_free(testbed *bed)
{
    if (bed->backend)
        bed->backend->close(bed->backend);
    g_clear_pointer(&bed->placement, placement_free);
    layout_free(bed->layout);
    g_free(bed);
}

trial *testbed_trial(const testbed *bed, int64_t bytes)
{
    const study *s = bed->study;
    trial *t = variant_trial(&s->variant, bed->layout->ranks, bytes);
    t->message_limit = s->memory / SCHEDULE_SHARE / BYTES_A_MESSAGE;
    t->timeout_s = s->timeout;
    if (s->arrival.law == TOGETHER)
        return t;
    int draws;
    g_autofree double *arrivals = arrival_draw(&s->arrival, s->machine, bed->placement, s->variant.seed, &draws);
    return trial_with_arrivals(t, arrivals, draws);
}

result *testbed_result(const testbed *bed, const trial *t, const char *name, const measurement *m)
{
    result *row = result_new(&bed->study->variant, t, name, m);
    if (row->checked == NOT_CHECKED && !bed->backend->fits(bed->backend, t))
        row->checked = TOO_BIG_TO_CHECK;
    if (row->status == STATUS_OK && kind_of_name(name) == LIBCOLL)
        row->setup_s = round_to_ns(bed->setup_s);
    return row;
}

typedef struct {
    bool arrived;
    measurement measurement;
} awaited;

static void keep_measurement(measurement *m, void *user)
{
    *(awaited *)user = (awaited){true, *m};
    *m = measurement_begin();
}

result *testbed_run_in_detail(testbed *bed, trial *t, const char *name, GError **error)
{
    choice chosen;
    reason why;
    g_strlcpy(t->algorithm, name, sizeof t->algorithm);
    if (choice_parse(trial_collective(t), name, &chosen, &why))
        choice_name(&chosen, t->algorithm);
    t->detailed = true;
    awaited answer = {0};
    bed->backend->submit(bed->backend, t, 0, keep_measurement, &answer);
    bool going = true;
    while (going && !(answer.arrived && bed->setup_known))
        going = bed->backend->wait(bed->backend, error);
    result *row = going ? testbed_result(bed, t, t->algorithm, &answer.measurement) : NULL;
    if (row) {
        result_keep_entries(row, t);
        row->detail = answer.measurement.detail;
        answer.measurement.detail = (run_detail){0};
    }
    measurement_clear(&answer.measurement);
    return row;
}
