#include "runtime/executor.h"

static char *address(const executor *run, place at)
{
    return element_at(run->base[at.buffer], at.offset * run->scale, &run->type);
}

static void report(const executor *run, int index, bool finished)
{
    const coll_context *context = run->engine.context;
    const step *each = &run->walker.steps[index];
    context_report(context, (coll_event){context->rank, index, each->kind, each->peer,
                                         each->count * run->scale * run->type.size, finished});
}

static void finish(executor *run, int index)
{
    if (run->is_observed)
        report(run, index, true);
    walker_finish(&run->walker, index, 0);
}

static int copy(const executor *run, const step *each)
{
    const coll_context *context = run->engine.context;
    if (each->runs.count == 0)
        return datatype_copy(context, address(run, each->source), address(run, each->target), each->count * run->scale,
                             &run->type);
    int status = MPI_SUCCESS;
    int64_t done = 0;
    for (int i = 0; i < each->runs.count && !status; i++) {
        copied_run piece = step_run(run->s, each, i, done);
        status = datatype_copy(context, address(run, piece.source), address(run, piece.target),
                               piece.count * run->scale, &run->type);
        done += piece.count;
    }
    return status;
}

static void start_step(executor *run, int index, bool block)
{
    const step *each = &run->walker.steps[index];
    int count = run->type.size > 0 ? (int)(each->count * run->scale) : 0;
    if (run->is_observed)
        report(run, index, false);
    if (each->kind == SEND || each->kind == RECEIVE) {
        engine_message message = {each->kind, each->peer,       each->sequence, address(run, each->target),
                                  count,      run->type.handle, index,          .urgent = each->waiters >= 0};
        bool is_busy = engine_is_busy(&run->engine);
        bool may_block = walker_is_idle(&run->walker, is_busy) ||
                         walker_may_block(&run->walker, run->s, each, count * run->type.size, is_busy);
        if (!block || !may_block) {
            engine_post(&run->engine, message);
            return;
        }
        engine_transfer(&run->engine, message);
    } else if (run->type.size > 0 && each->kind == COPY)
        engine_check(&run->engine, copy(run, each));
    else if (run->type.size > 0)
        engine_check(&run->engine, MPI_Reduce_local(address(run, each->source), address(run, each->target), count,
                                                    run->type.handle, run->op));
    finish(run, index);
}

static void start_ready_steps(executor *run, bool block)
{
    for (int index; !run->engine.status && walker_next(&run->walker, &index);)
        start_step(run, index, block);
}

void executor_start(executor *run, coll_context *context, bool block)
{
    run->is_observed = context->hooks.observe;
    engine_begin(&run->engine, context);
    walker_start(&run->walker, schedule_of(run->s, context->rank));
    start_ready_steps(run, block);
}

/* One wait then takes the place of one for each message. An observer wants to know when each ends. */
static bool needs_all_open_messages(const executor *run)
{
    const engine *e = &run->engine;
    return e->labels.count > 1 && e->labels.count < MOST_WATCHED && !e->status && !run->is_observed &&
           walker_needs_all(&run->walker, run->s, e->labels.at, e->labels.count);
}

static bool finish_messages(executor *run, bool block)
{
    if (block && needs_all_open_messages(run)) {
        int count = engine_wait_for_all(&run->engine);
        for (int i = 0; i < count; i++)
            finish(run, run->engine.labels.at[i]);
        return count > 0;
    }
    int index;
    if (!engine_next(&run->engine, block, &index, MPI_STATUS_IGNORE))
        return false;
    finish(run, index);
    return true;
}

bool executor_advance(executor *run, bool block)
{
    while (engine_is_busy(&run->engine) && finish_messages(run, block))
        start_ready_steps(run, block);
    return run->engine.status || !engine_is_busy(&run->engine);
}

void executor_free(executor *run)
{
    engine_free(&run->engine);
    walker_free(&run->walker);
}
