#include "runner/driver.h"
#include "runner/payload.h"
#include "runner/plugin.h"

#include <math.h>
#include <string.h>

/* A binomial tree holds half of the blocks on each of its levels. */
static double memory(const variant *v, int ranks, int64_t bytes)
{
    (void)v;
    return (2 + log2(ranks) / 2) * ranks * bytes;
}

static void prepare(trial *t)
{
    trial_make_inputs(t);
    t->outputs = payload_allocate(t->ranks * t->job->bytes);
}

static int call(const trial *t, int rank, coll_context *context)
{
    const variant *v = &t->job->variant;
    MPI_Datatype type = v->type->handle;
    const void *input = trial_input(t, rank);
    char *output = rank == v->root ? t->outputs : NULL;
    if (v->in_place && output) {
        memcpy(output + rank * t->job->bytes, input, t->job->bytes);
        input = MPI_IN_PLACE;
    }
    return context
               ? coll_gather(context, t->job->algorithm, input, t->count, type, output, t->count, type, v->root)
               : PLUGIN_OR(MPI_Gather, rank)(input, t->count, type, output, t->count, type, v->root, MPI_COMM_WORLD);
}

static bool verify(const trial *t, int rank, reason *why)
{
    for (int from = 0; from < t->ranks && rank == t->job->variant.root; from++)
        if (!trial_compare(t, t->outputs + from * t->job->bytes, trial_input(t, from), "block of rank", from, why))
            return false;
    return true;
}

const driver gather_driver = {memory, prepare, call, verify};
