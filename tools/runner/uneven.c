/* The drivers of gatherv and aggregate. */
#include "runner/driver.h"
#include "runner/payload.h"
#include "runner/plugin.h"

#include <simgrid/engine.h>
#include <string.h>

enum { MOST_STEPS = 1024 };

typedef struct {
    int senders, most_senders;
    int64_t bytes;
    double end;
    bool straight;
} step_record;

static struct {
    int64_t *sizes, *offsets;
    int *counts, *displacements;
    int64_t origin; /* displacements may be negative, which doubles what they reach */
    coll_blobs result;
    tree_cache trees;
    double start;
    step_record steps[MOST_STEPS];
    int step_count, returned;
    GHashTable *seen; /* by step and sender, and by step and leader */
    int64_t leader_peak, root_peak;
} run;

/* Leaves hold nothing, and the levels of a tree pass their data on; the root may hold it twice. */
static double memory(const variant *v, int ranks, int64_t bytes)
{
    size_summary sizes = sizes_summary(&v->load, ranks, bytes, v->seed);
    return (3.0 + (v->load.shared > 0)) * (double)sizes.total + (double)sizes.largest;
}

static void prepare(trial *t)
{
    const variant *v = &t->job->variant;
    run.sizes = sizes_draw(&v->load, t->ranks, t->job->bytes, v->seed);
    int64_t largest = sizes_summary(&v->load, t->ranks, t->job->bytes, v->seed).largest;
    int64_t count = largest / v->type->size + 1 + (int64_t)t->ranks * INPUT_STRIDE;
    t->inputs = payload_allocate(count * v->type->size);
    if (t->job->real_data)
        elements_fill(t->inputs, count, v->type, NULL, t->ranks, v->seed);
    run.seen = g_hash_table_new(NULL, NULL);
}

static void prepare_gatherv(trial *t)
{
    prepare(t);
    int unit = t->job->variant.type->size;
    run.offsets = g_new0(int64_t, t->ranks + 1);
    run.counts = g_new(int, t->ranks);
    run.displacements = g_new(int, t->ranks);
    for (int rank = 0; rank < t->ranks; rank++)
        run.offsets[rank + 1] = run.offsets[rank] + run.sizes[rank];
    run.origin = MAX(0, run.offsets[t->ranks] / unit - G_MAXINT) * unit;
    for (int rank = 0; rank < t->ranks; rank++) {
        run.counts[rank] = (int)(run.sizes[rank] / unit);
        run.displacements[rank] = (int)((run.offsets[rank] - run.origin) / unit);
    }
    t->outputs = payload_allocate(run.offsets[t->ranks]);
}

static int call_gatherv(const trial *t, int rank, coll_context *context)
{
    const variant *v = &t->job->variant;
    MPI_Datatype type = v->type->handle;
    const void *input = trial_input(t, rank);
    bool is_root = rank == v->root;
    if (v->in_place && is_root) {
        memcpy(t->outputs + run.offsets[rank], input, run.sizes[rank]);
        input = MPI_IN_PLACE;
    }
    char *output = is_root ? t->outputs + run.origin : NULL;
    const int *counts = is_root ? run.counts : NULL, *displacements = is_root ? run.displacements : NULL;
    if (!context)
        return PLUGIN_OR(MPI_Gatherv, rank)(input, run.counts[rank], type, output, counts, displacements, type, v->root,
                                            MPI_COMM_WORLD);
    context->direct_hooks.trees = &run.trees;
    return coll_gatherv(context, t->job->algorithm, input, run.counts[rank], type, output, counts, displacements, type,
                        v->root);
}

static bool verify_gatherv(const trial *t, int rank, reason *why)
{
    for (int from = 0; from < t->ranks && rank == t->job->variant.root; from++)
        if (memcmp(t->outputs + run.offsets[from], trial_input(t, from), run.sizes[from]) != 0)
            return because(why, "the block of rank %d differs from what it sent", from);
    return true;
}

static int count_sighting(int stage, int rank, bool as_leader)
{
    void *key = GSIZE_TO_POINTER(((size_t)rank * MOST_STEPS + stage) * 2 + as_leader);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(run.seen, key)) + 1;
    g_hash_table_insert(run.seen, key, GINT_TO_POINTER(count));
    return count;
}

static void observe_step(int stage, int leader, int sender, int64_t bytes)
{
    int index = MIN(abs(stage), MOST_STEPS) - 1;
    step_record *record = &run.steps[index];
    run.step_count = MAX(run.step_count, index + 1);
    record->straight = stage < 0;
    record->bytes += bytes;
    record->end = simgrid_get_clock() - run.start;
    if (sender != leader && count_sighting(index, sender, false) == 1) {
        int senders = count_sighting(index, leader, true);
        record->senders++;
        record->most_senders = MAX(record->most_senders, senders);
    }
}

static void describe_steps(const trial *t)
{
    json_t *steps = json_array();
    double ended = 0;
    for (int i = 0, left = t->ranks; i < run.step_count; left -= run.steps[i++].senders) {
        const step_record *each = &run.steps[i];
        int participants = each->straight ? each->senders + 1 : left;
        json_array_append_new(steps, json_pack("{si si si sI sf}", "participants", participants, "groups",
                                               participants - each->senders, "largest_group", each->most_senders + 1,
                                               "bytes", (json_int_t)each->bytes, "time_s",
                                               (double)(int64_t)(MAX(each->end - ended, 0) * 1e9 + 0.5) / 1e9));
        ended = MAX(ended, each->end);
    }
    json_object_set_new(t->outcome, "steps", steps);
    json_object_set_new(t->outcome, "leader_peak_bytes", json_integer(run.leader_peak));
    json_object_set_new(t->outcome, "root_peak_bytes", json_integer(run.root_peak));
}

/* Blobs end in their common part. */
static int64_t drop_shared(const coll_blob *own, const coll_blob *arrived, int first_time, void *user)
{
    const job *j = user;
    int64_t shared = j->variant.load.shared, kept = arrived->size - shared;
    if (!first_time ||
        (j->real_data && memcmp((char *)own->data + own->size - shared, (char *)arrived->data + kept, shared) != 0))
        return arrived->size;
    return kept;
}

static int call_aggregate(const trial *t, int rank, coll_context *context)
{
    const variant *v = &t->job->variant;
    int64_t size = run.sizes[rank], shared = v->load.shared;
    char *blob = shared ? memcpy(payload_allocate(size), trial_input(t, rank), size - shared) : NULL;
    if (blob)
        memcpy(blob + size - shared, t->inputs, shared);
    run.start = simgrid_get_clock();
    context->direct_hooks = (coll_direct_hooks){&run.trees, t->job->detail ? observe_step : NULL};
    int status =
        coll_aggregate(context, t->job->algorithm, blob ? blob : trial_input(t, rank), size,
                       shared ? drop_shared : NULL, (void *)t->job, rank == v->root ? &run.result : NULL, v->root);
    payload_release(blob);
    int64_t *peak = rank == v->root ? &run.root_peak : &run.leader_peak;
    *peak = MAX(*peak, context->peak_bytes);
    if (++run.returned == t->ranks && t->job->detail)
        describe_steps(t);
    return status;
}

static bool verify_aggregate(const trial *t, int rank, reason *why)
{
    const variant *v = &t->job->variant;
    int64_t offset = 0;
    for (int from = 0; from < t->ranks && rank == v->root; offset += run.result.sizes[from++]) {
        int64_t unique = run.sizes[from] - v->load.shared, tail = from == v->root ? v->load.shared : 0;
        const char *blob = (char *)run.result.data + offset;
        if (run.result.sizes[from] != unique + tail || run.result.offsets[from] != offset)
            return because(why, "the blob of rank %d has the wrong size or offset", from);
        if (memcmp(blob, trial_input(t, from), unique) != 0 || memcmp(blob + unique, t->inputs, tail) != 0)
            return because(why, "the blob of rank %d differs from what it sent", from);
    }
    return true;
}

const driver gatherv_driver = {memory, prepare_gatherv, call_gatherv, verify_gatherv};
const driver aggregate_driver = {memory, prepare, call_aggregate, verify_aggregate};
