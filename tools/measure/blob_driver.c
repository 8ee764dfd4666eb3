/* The driver of coll_aggregate. Each blob ends in a part that all have in common, which leaders drop as they merge. */
#include "measure/drivers.h"
#include "measure/test_data.h"
#include "runtime/context.h"

#include <math.h>
#include <string.h>

/* What the leaders of this process took in at one step. */
typedef struct {
    bool *has_sent;  /* by rank */
    int *senders_to; /* by leader */
    int senders, most_senders;
    int64_t bytes;
    double end;
    bool straight; /* to the root, past the tree */
} step_tally;

typedef struct {
    driver base;
    call_shape call;
    test_data data;
    coll_blobs result; /* at the root */
    coll_context *root_context;
    int entered; /* ranks, over all calls */
    double start;
    VECTOR(step_tally) steps;
    int64_t leader_peak, root_peak;
} blob_driver;

/* libcoll's hook takes no argument of its user's. */
static blob_driver *observed;

static int64_t size_of(const blob_driver *d, int rank) { return call_input_length(&d->call, rank); }
static const char *shared_part(const blob_driver *d, int call_number)
{
    return test_data_input(&d->data, 0, call_number);
}

static void observe_step(int phase, int leader, int sender, int64_t bytes)
{
    blob_driver *d = observed;
    while (d->steps.count < abs(phase))
        APPEND(d->steps) =
            (step_tally){.has_sent = NEW_ARRAY(bool, d->call.ranks), .senders_to = NEW_ARRAY(int, d->call.ranks)};
    step_tally *tally = &d->steps.at[abs(phase) - 1];
    tally->straight = phase < 0;
    tally->bytes += bytes;
    tally->end = d->base.setup.clock() - d->start;
    if (sender == leader || tally->has_sent[sender])
        return;
    tally->has_sent[sender] = true;
    tally->senders++;
    tally->senders_to[leader]++;
    tally->most_senders = GREATER(tally->most_senders, tally->senders_to[leader]);
}

static void forget_steps(blob_driver *d)
{
    for (int i = 0; i < d->steps.count; i++) {
        free(d->steps.at[i].has_sent);
        free(d->steps.at[i].senders_to);
    }
    d->steps.count = 0;
}

static void describe(const driver *base, run_detail *detail)
{
    const blob_driver *d = (const blob_driver *)base;
    int left = d->call.ranks;
    double ended = 0;
    for (int i = 0; i < d->steps.count; i++) {
        const step_tally *tally = &d->steps.at[i];
        int participants = tally->straight ? tally->senders + 1 : left;
        APPEND(detail->merges) = (merge_step){.participants = participants,
                                              .groups = participants - tally->senders,
                                              .largest_group = tally->most_senders + 1,
                                              .bytes = tally->bytes,
                                              .time_s = fmax(tally->end - ended, 0)};
        left -= tally->senders;
        ended = fmax(ended, tally->end);
    }
    detail->has_merges = true;
    detail->leader_peak_bytes = d->leader_peak;
    detail->root_peak_bytes = d->root_peak;
}

static int64_t drop_shared_part(const coll_blob *own, const coll_blob *arrived, int first_time, void *user)
{
    const driver *base = user;
    if (!first_time)
        return arrived->size;
    int64_t shared = base->trial->shared_bytes, kept = arrived->size - shared;
    const char *own_end = (const char *)own->data + own->size - shared;
    bool same = !base->setup.real_data || memcmp(own_end, (const char *)arrived->data + kept, shared) == 0;
    return same ? kept : arrived->size;
}

static void free_result(blob_driver *d)
{
    if (d->root_context)
        coll_blobs_free(d->root_context, &d->result);
    d->root_context = NULL;
}

static void load(driver *base, int rank, int call_number)
{
    (void)call_number;
    if (rank == base->trial->root)
        free_result((blob_driver *)base);
}

static char *blob_with_shared_part(const blob_driver *d, int rank, int call_number)
{
    int64_t shared = d->base.trial->shared_bytes, unique = size_of(d, rank) - shared;
    char *blob = d->base.setup.allocate(unique + shared);
    if (d->base.setup.real_data) {
        memcpy(blob, test_data_input(&d->data, rank, call_number), unique);
        memcpy(blob + unique, shared_part(d, call_number), shared);
    }
    return blob;
}

static int call(driver *base, int rank, int call_number, const callee *target)
{
    blob_driver *d = (blob_driver *)base;
    const trial *t = base->trial;
    coll_context *context = target->context;
    if (d->entered++ % base->setup.rank_count == 0) {
        forget_steps(d);
        d->start = base->setup.clock();
    }
    observed = d;
    context->direct_hooks.observe_step = t->detailed ? observe_step : NULL;
    bool is_root = rank == t->root;
    if (is_root) {
        free_result(d);
        d->root_context = context;
    }
    char *assembled = t->shared_bytes > 0 ? blob_with_shared_part(d, rank, call_number) : NULL;
    const char *blob = assembled ? assembled : test_data_input(&d->data, rank, call_number);
    int status = coll_aggregate(context, t->algorithm, blob, size_of(d, rank), assembled ? drop_shared_part : NULL,
                                base, is_root ? &d->result : NULL, t->root);
    if (assembled)
        base->setup.release(assembled);
    int64_t *peak = is_root ? &d->root_peak : &d->leader_peak;
    *peak = GREATER(*peak, context->peak_bytes);
    return status;
}

/* Only the root's own blob still has the shared part. */
static bool verify(driver *base, int rank, int call_number, reason *why)
{
    const blob_driver *d = (blob_driver *)base;
    const trial *t = base->trial;
    int64_t offset = 0;
    for (int from = 0; from < t->ranks && rank == t->root; from++) {
        int64_t unique = size_of(d, from) - t->shared_bytes, shared = from == t->root ? t->shared_bytes : 0;
        if (d->result.sizes[from] != unique + shared || d->result.offsets[from] != offset)
            return because(why, "the blob of rank %d has the wrong size or offset", from);
        const char *blob = (const char *)d->result.data + offset;
        if (memcmp(blob, test_data_input(&d->data, from, call_number), unique) != 0 ||
            memcmp(blob + unique, shared_part(d, call_number), shared) != 0)
            return because(why, "the blob of rank %d differs from what it sent", from);
        offset += unique + shared;
    }
    return true;
}

static void free_driver(driver *base)
{
    blob_driver *d = (blob_driver *)base;
    free_result(d);
    forget_steps(d);
    free(d->steps.at);
    test_data_clear(&d->data);
    free(d);
}

driver *blob_driver_new(const trial *t, const driver_setup *setup)
{
    static const driver_methods methods = {
        .load = load, .call = call, .verify = verify, .describe = describe, .free = free_driver};
    blob_driver *d = NEW_ARRAY(blob_driver, 1);
    d->base = (driver){&methods, t, *setup};
    d->call = trial_shape(t);
    d->data = test_data_new(t, &d->base.setup);
    return &d->base;
}
