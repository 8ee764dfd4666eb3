#include "collectives/allreduce/allreduce.h"
#include "runner/builtins.h"
#include "runner/driver.h"
#include "runner/payload.h"
#include "runner/plugin.h"

#include <string.h>

/* An MPI operator gets no argument of its user's. */
static const job *current;
static MPI_Op op;

static void apply(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    const variant *v = &current->variant;
    if (current->real_data)
        elements_reduce(in, inout, *count, v->type, v->op);
}

static double memory(const variant *v, int ranks, int64_t bytes) { return (4.0 + v->in_place) * ranks * bytes; }

static void prepare(trial *t)
{
    current = t->job;
    const variant *v = &current->variant;
    const builtin *chosen = builtin_find(&allreduce_collective, current->algorithm);
    bool as_it_is = current->real_data || (chosen && chosen->traits & OWN_ARITHMETIC);
    op = v->op->handle;
    if (!as_it_is || op == MPI_OP_NULL)
        MPI_Op_create(apply, v->op->commutative, &op);

    trial_make_inputs(t);
    t->outputs = payload_allocate(current->real_data ? t->ranks * current->bytes : current->bytes);
    if (!current->real_data)
        return;
    t->expected = memcpy(payload_allocate(current->bytes), trial_input(t, t->ranks - 1), current->bytes);
    /* Piece by piece, so that the sum and the overlapping inputs stay in the cache. */
    enum { PIECE = 4096 };
    for (int64_t done = 0; done < t->count; done += PIECE)
        for (int rank = t->ranks - 2; rank >= 0; rank--)
            elements_reduce(trial_input(t, rank) + done * v->type->size, t->expected + done * v->type->size,
                            LESSER(PIECE, t->count - done), v->type, v->op);
}

static char *output_of(const trial *t, int rank) { return t->outputs + (t->job->real_data ? rank * t->job->bytes : 0); }

static int call(const trial *t, int rank, coll_context *context)
{
    const variant *v = &t->job->variant;
    char *output = output_of(t, rank);
    const void *input = v->in_place ? MPI_IN_PLACE : trial_input(t, rank);
    if (v->in_place)
        memcpy(output, trial_input(t, rank), t->job->bytes);
    return context ? coll_allreduce(context, t->job->algorithm, input, output, t->count, v->type->handle, op)
                   : PLUGIN_OR(MPI_Allreduce, rank)(input, output, t->count, v->type->handle, op, MPI_COMM_WORLD);
}

static bool verify(const trial *t, int rank, reason *why)
{
    return trial_compare(t, output_of(t, rank), t->expected, "rank", rank, why);
}

const driver allreduce_driver = {memory, prepare, call, verify};
