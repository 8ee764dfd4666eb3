#include "runtime/executor.h"

#include <string.h>

enum { KEPT_SCRATCH_BYTES = 64 << 20 };

typedef struct {
    coll_context *context;
    const rank_steps *own;
    char *base[BUFFER_COUNT];
    const datatype *type;
    MPI_Op op;
} execution;

static char *address(const execution *run, place at) { return run->base[at.buffer] + at.offset * run->type->extent; }

static void report(const execution *run, int index, bool finished)
{
    const coll_context *context = run->context;
    const step *each = &run->own->steps.at[index];
    if (context->hooks.observe)
        context->hooks.observe(
            &(coll_event){context->rank, index, each->kind, each->peer, each->count * run->type->size, finished});
}

static void finish(const execution *run, int index)
{
    workspace *work = &run->context->work;
    const rank_steps *own = run->own;
    report(run, index, true);
    for (int link = own->steps.at[index].waiters; link >= 0; link = own->links.at[link].next) {
        int waiter = own->links.at[link].step;
        if (--work->waits.at[waiter] == 0)
            heap_push(&work->ready, step_priority(&own->steps.at[waiter]), waiter);
    }
}

static int copy(const execution *run, const char *source, char *target, int count)
{
    const coll_context *context = run->context;
    if (!run->type->dense)
        return MPI_Sendrecv(source, count, run->type->handle, context->rank, LOCAL_COPY_TAG, target, count,
                            run->type->handle, context->rank, LOCAL_COPY_TAG, context->comm, MPI_STATUS_IGNORE);
    memcpy(target, source, count * run->type->size);
    return MPI_SUCCESS;
}

static int start(const execution *run, int index)
{
    coll_context *context = run->context;
    const step *each = &run->own->steps.at[index];
    char *source = address(run, each->source), *target = address(run, each->target);
    MPI_Datatype type = run->type->handle;
    report(run, index, false);
    if (each->kind == REDUCE || each->kind == COPY) {
        int status = each->kind == COPY ? copy(run, source, target, each->count)
                                        : MPI_Reduce_local(source, target, each->count, type, run->op);
        finish(run, index);
        return status;
    }
    APPEND(context->work.pending) = index;
    MPI_Request *request = &APPEND(context->work.requests);
    int tag = context_tag(context, each->sequence);
    return each->kind == SEND ? MPI_Isend(source, each->count, type, each->peer, tag, context->comm, request)
                              : MPI_Irecv(target, each->count, type, each->peer, tag, context->comm, request);
}

static int wait_for_one(const execution *run)
{
    workspace *work = &run->context->work;
    int which;
    int status = MPI_Waitany(work->requests.count, work->requests.at, &which, MPI_STATUS_IGNORE);
    if (status)
        return status;
    finish(run, work->pending.at[which]);
    /* Requests stay in the order of posting, so that the oldest finished one is served first. */
    size_t later = --work->requests.count - which;
    work->pending.count--;
    memmove(&work->requests.at[which], &work->requests.at[which + 1], later * sizeof(MPI_Request));
    memmove(&work->pending.at[which], &work->pending.at[which + 1], later * sizeof(int));
    return MPI_SUCCESS;
}

static void drop_scratch(coll_context *context)
{
    context_release(context, context->work.scratch);
    context->work.scratch = NULL;
    context->work.scratch_bytes = 0;
}

static int reserve_scratch(execution *run)
{
    if (run->own->scratch == 0)
        return MPI_SUCCESS;
    workspace *work = &run->context->work;
    /* An extent may be negative, and a type's bytes may start before its address. */
    int64_t stride = (run->own->scratch - 1) * run->type->extent;
    size_t bytes = llabs(stride) + GREATER(run->type->true_extent, run->type->extent);
    if (bytes > work->scratch_bytes) {
        drop_scratch(run->context);
        if (!(work->scratch = context_allocate(run->context, bytes)))
            return context_fail(run->context, MPI_ERR_NO_MEM, "cannot allocate %zu bytes of scratch memory", bytes);
        work->scratch_bytes = bytes;
    }
    run->base[SCRATCH] = (char *)work->scratch - run->type->true_lower_bound - LESSER(stride, 0);
    return MPI_SUCCESS;
}

int execute(coll_context *context, const schedule *s, const void *input, void *output, const datatype *type, MPI_Op op)
{
    execution run = {context, schedule_of(s, context->rank), {(char *)input, output}, type, op};
    workspace *work = &context->work;
    context->calls++;
    int status = reserve_scratch(&run);
    if (status)
        return status;

    work->waits.count = work->ready.count = work->requests.count = work->pending.count = 0;
    for (int index = 0; index < run.own->steps.count; index++) {
        const step *each = &run.own->steps.at[index];
        APPEND(work->waits) = each->waits;
        if (each->waits == 0)
            heap_push(&work->ready, step_priority(each), index);
    }
    while (!status && (work->ready.count > 0 || work->requests.count > 0))
        status = work->ready.count > 0 ? start(&run, heap_pop(&work->ready).item) : wait_for_one(&run);
    if (status)
        return context_fail(context, status, "an MPI call failed with error %d", status);
    if (work->scratch_bytes > KEPT_SCRATCH_BYTES)
        drop_scratch(context);
    return MPI_SUCCESS;
}
