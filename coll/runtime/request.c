#include "runtime/request.h"

#include "runtime/executor.h"
#include "runtime/staging.h"
#include "runtime/templates.h"

#include <pthread.h>

/* A short workspace stays with its context's spare request. The process keeps one that is longer. */
enum { SHORT_WORKSPACE_BYTES = 16 << 10, MOST_SPARE_BYTES = 64 << 20 };
/* So does a short schedule, since the next call is likely to need it. */
enum { SHORT_SCHEDULE_BYTES = 16 << 10 };

typedef struct {
    char *data;
    size_t bytes;
} workspace;

struct coll_request {
    const choice *chosen;
    executor run;
    schedule *steps;    /* its reference; NULL for a direct function or a shared schedule */
    uint64_t steps_key; /* of their choice */
    bool keeps_steps;
    workspace room;
    char *staging;
    size_t needed_bytes;
    bool running;
    int status;
    call_buffers buffers;
};

static workspace spare_room;
static pthread_mutex_t spare_room_lock = PTHREAD_MUTEX_INITIALIZER;

static workspace swap_spare_room(workspace given)
{
    pthread_mutex_lock(&spare_room_lock);
    workspace taken = spare_room;
    spare_room = given;
    pthread_mutex_unlock(&spare_room_lock);
    return taken;
}

void request_drop_spare_workspace(void) { free(swap_spare_room((workspace){0}).data); }

void request_drop_spare(coll_context *context)
{
    coll_request *request = context->spare_request;
    if (!request)
        return;
    context->spare_request = NULL;
    schedule_free(request->steps);
    buffers_free(&request->buffers);
    executor_free(&request->run);
    free(request->room.data);
    free(request);
}

static void give_room_back(coll_request *request, coll_context *context)
{
    if (context->hooks.allocate || request->room.bytes > MOST_SPARE_BYTES)
        context_release(context, request->room.data);
    else
        free(swap_spare_room(request->room).data);
    request->room = (workspace){0};
}

static void drop_steps(coll_request *request)
{
    schedule_free(request->steps);
    request->steps = NULL;
}

void request_free(coll_request *request)
{
    /* After an error MPI may still write to the workspace, so that has to stay. */
    if (!request || engine_is_busy(&request->run.engine))
        return;
    coll_context *context = request->buffers.context;
    if (!request->keeps_steps)
        drop_steps(request);
    if (context->hooks.allocate || request->room.bytes > SHORT_WORKSPACE_BYTES)
        give_room_back(request, context);
    if (context->spare_request)
        request_drop_spare(context);
    context->spare_request = request;
}

static bool widen_room(workspace *room, coll_context *context, size_t bytes)
{
    free(room->data);
    if (!context->hooks.allocate) /* so that a new root or count needs no other */
        bytes = GREATER(bytes, SHORT_WORKSPACE_BYTES);
    bool may_take_spare = bytes > SHORT_WORKSPACE_BYTES && !context->hooks.allocate;
    *room = may_take_spare ? swap_spare_room((workspace){0}) : (workspace){0};
    if (room->data && room->bytes >= bytes)
        return true;
    free(room->data);
    room->data = context_allocate(context, bytes);
    room->bytes = room->data ? bytes : 0;
    return room->data;
}

static int find_schedule(coll_request *request, coll_context *context)
{
    const choice *chosen = request->chosen;
    call_shape shape = request->buffers.shape;
    request->run.scale = 1;
    request->run.s = context->hooks.shared;
    if (request->run.s)
        return MPI_SUCCESS;
    request->run.scale = template_for(context, chosen, &shape);
    if (request->steps && request->steps_key == chosen->key && call_has_shape(&request->steps->call, &shape)) {
        request->run.s = request->steps;
        return MPI_SUCCESS;
    }
    drop_steps(request);
    schedule *steps = schedule_cache_find(&context->schedules, chosen, &shape);
    if (!steps) {
        if (!choice_serves(chosen, context->layout, shape, &context->error))
            return MPI_ERR_UNSUPPORTED_OPERATION;
        pattern_cache_trim(&context->patterns);
        if (chosen->algorithm->direct)
            return MPI_SUCCESS;
        steps = choice_own_schedule(chosen, context->layout, shape, context->rank, &context->patterns);
        steps->references++;
        schedule_cache_keep(&context->schedules, chosen, steps);
    } else {
        steps->references++;
    }
    request->run.s = request->steps = steps;
    request->steps_key = chosen->key;
    request->keeps_steps = schedule_own_bytes(steps) <= SHORT_SCHEDULE_BYTES;
    return MPI_SUCCESS;
}

static int reserve_workspace(coll_request *request, coll_context *context)
{
    executor *run = &request->run;
    const rank_steps *own = run->s ? schedule_of(run->s, context->rank) : &(rank_steps){0};
    element_room work = datatype_room(own->work * run->scale, &run->type),
                 scratch = datatype_room(own->scratch * run->scale, &run->type);
    size_t bytes = work.bytes + scratch.bytes + buffers_staging_bytes(&request->buffers);
    request->needed_bytes = bytes;
    bool has_room = request->room.data && bytes <= request->room.bytes && !context->hooks.allocate;
    if (!has_room && !widen_room(&request->room, context, bytes))
        return context_fail(context, MPI_ERR_NO_MEM, "cannot allocate %zu bytes of scratch memory", bytes);
    uintptr_t start = (uintptr_t)request->room.data;
    run->base[WORK] = (char *)(start + work.first_element);
    run->base[SCRATCH] = (char *)(start + work.bytes + scratch.first_element);
    request->staging = (char *)(start + work.bytes + scratch.bytes);
    return MPI_SUCCESS;
}

static int take_buffers(coll_request *request, coll_context *context, const call_arguments *arguments)
{
    const choice *chosen = request->chosen;
    call_buffers *buffers = &request->buffers;
    if (!chosen->algorithm->direct && buffers_renew(buffers, chosen->collective, arguments))
        return MPI_SUCCESS;
    buffers->context = context;
    int status = buffers_check(buffers, context, chosen, arguments);
    if (status)
        return status;
    request->run.type = buffers_unit(buffers);
    request->run.op = arguments->op;
    buffers_choose_staging(buffers, chosen->algorithm->direct, arguments->only_mpi_reaches_data);
    buffers_note_if_plain(buffers, arguments);
    return MPI_SUCCESS;
}

int request_new(coll_context *context, const choice *chosen, const call_arguments *arguments, coll_request **made)
{
    coll_request *request = context->spare_request ? context->spare_request : NEW_ARRAY(coll_request, 1);
    context->spare_request = NULL;
    executor_prefetch(&request->run);
    request->chosen = chosen;
    int status = take_buffers(request, context, arguments);
    if (!status)
        status = find_schedule(request, context);
    if (!status)
        status = reserve_workspace(request, context);
    if (status)
        request_free(request);
    *made = status ? NULL : request;
    return status;
}

size_t request_workspace_bytes(const coll_request *request) { return request->needed_bytes; }

static int conversion_status(const coll_request *request, int status)
{
    return status ? context_fail(request->buffers.context, MPI_ERR_TYPE, "MPI cannot pack or unpack the data") : status;
}

static void end(coll_request *request, int status)
{
    request->running = false;
    request->status = status ? status : conversion_status(request, buffers_unload(&request->buffers));
}

static int start(coll_request *request, bool block)
{
    call_buffers *buffers = &request->buffers;
    request->status = conversion_status(request, buffers_load(buffers, request->staging));
    if (request->status)
        return request->status;
    if (request->chosen->algorithm->direct) {
        direct_call call = buffers_for_direct(buffers, request->chosen);
        end(request, request->chosen->algorithm->direct(&call));
        return request->status;
    }
    request->running = true;
    request->run.base[INPUT] = buffers->input.data;
    request->run.base[OUTPUT] = buffers->output.data;
    executor_start(&request->run, buffers->context, block);
    return request->run.engine.status;
}

static int advance(coll_request *request, bool block)
{
    if (request->running && executor_advance(&request->run, block))
        end(request, request->run.engine.status);
    return request->status;
}

int request_start(coll_request *request) { return start(request, false); }

int request_test(coll_request *request, bool *ended)
{
    int status = advance(request, false);
    *ended = !request->running;
    return status;
}

int request_wait(coll_request *request) { return advance(request, true); }

int request_run(coll_request *request)
{
    start(request, true);
    return request_wait(request);
}

int context_choose(coll_context *context, const collective *which, const char *name, const choice **chosen)
{
    if (!context || !context->layout)
        return MPI_ERR_COMM;
    if (!name)
        return context_fail(context, MPI_ERR_ARG, "the algorithm's name is NULL");
    *chosen = name_cache_parse(&context->names, which, name, &context->error);
    return *chosen ? MPI_SUCCESS : MPI_ERR_ARG;
}

int context_call(coll_context *context, const collective *which, const char *name, const call_arguments *arguments)
{
    const choice *chosen;
    coll_request *request;
    int status = context_choose(context, which, name, &chosen);
    if (!status)
        status = request_new(context, chosen, arguments, &request);
    if (status)
        return status;
    status = request_run(request);
    request_free(request);
    return status;
}
