/* A choice rests only on what all ranks know: the rules, the communicator and its earlier calls, the bytes of a block,
 * and whether the operator is predefined. What one rank alone knows is either agreed on, or must not matter. */
#include "pmpi/serve.h"

#include "pmpi/device.h"
#include "pmpi/job.h"
#include "pmpi/profile.h"
#include "pmpi/tolerance.h"
#include "pmpi/verbose.h"
#include "runtime/datatype.h"
#include "runtime/request.h"

/* Past these sizes of its longest buffer, a small allreduce adds little to a call. */
enum { AFFORDS_OPERATOR_AGREEMENT = 256 << 10, AFFORDS_MEMORY_AGREEMENT = 16 << 20 };

static int64_t longest_buffer(const program_call *call, int64_t block_bytes)
{
    return block_bytes * longest_buffer_blocks(call->collective, call->on->ranks);
}

/* Each rank makes a user's operator for itself, and may say otherwise of it. False if their elements differ. */
static bool agree_on_operator(const program_call *call, int64_t bytes, call_arguments *arguments)
{
    arguments->keeps_order = true;
    if (longest_buffer(call, bytes) < AFFORDS_OPERATOR_AGREEMENT)
        return true;
    enum { COMMUTES, SIZE, NEGATED_SIZE, FACTS };
    int commutes = 0;
    int64_t size = 0;
    PMPI_Op_commutative(arguments->op, &commutes);
    datatype_size(arguments->send.type, &size);
    int64_t least[FACTS] = {[COMMUTES] = commutes, [SIZE] = size, [NEGATED_SIZE] = -size};
    PMPI_Allreduce(MPI_IN_PLACE, least, FACTS, MPI_INT64_T, MPI_MIN, arguments->comm);
    arguments->keeps_order = !least[COMMUTES];
    return least[SIZE] == -least[NEGATED_SIZE];
}

static bool all_have_room(const program_call *call, const coll_request *request)
{
    int has_room = request && (int64_t)request_workspace_bytes(request) <= job.most_workspace;
    PMPI_Allreduce(MPI_IN_PLACE, &has_room, 1, MPI_INT, MPI_MIN, call->arguments->comm);
    return has_room;
}

/* Whether other ranks have gone ahead in libcoll, so that the library would wait for them for ever. */
static bool is_lone_failure(const program_call *call, int status)
{
    const collective *c = call->collective;
    return status == MPI_ERR_NO_MEM || (status == MPI_ERR_TRUNCATE && (c->has_root || collective_is_uneven(c)));
}

static void run(program_call *call, const choice *chosen, call_arguments *arguments, int64_t bytes)
{
    coll_context *context = &call->on->pooled->context;
    coll_request *request;
    void *mended_lists = NULL;
    int status = request_new(context, chosen, arguments, &request);
    bool all_refuse = status == MPI_ERR_UNSUPPORTED_OPERATION;
    if (status && !all_refuse && tolerate(call, status, arguments, &mended_lists))
        status = request_new(context, chosen, arguments, &request);

    if (status && !is_lone_failure(call, status))
        call->words = context->error.text;
    else if (longest_buffer(call, bytes) >= AFFORDS_MEMORY_AGREEMENT && !all_have_room(call, request))
        call->words = "a rank lacks the memory, or would need more than COLL_WORKSPACE_MIB";
    else {
        call->is_served = true;
        call->status = status ? status : request_run(request);
    }
    request_free(request);
    if (mended_lists)
        free(mended_lists);
}

static const ruling *find_ruling(communicator *on, const rule_question *question)
{
    ruling *found = &on->latest_ruling;
    if (question->collective == on->latest && question->bytes >= found->sizes.start &&
        question->bytes < found->sizes.end)
        return found;
    *found = finder_find(on->finder, question);
    on->latest = question->collective;
    if (found->chosen)
        pool_use_layout(on->pooled, found->where);
    return found;
}

/* Sets the call's words, and runs it if a rule takes it. */
static void follow_rules(program_call *call)
{
    const collective *c = call->collective;
    call_arguments arguments = *call->arguments;
    int64_t bytes = collective_size_is_known(c) ? call_block_bytes(call) : 0;
    if (bytes == UNKNOWN_BYTES) {
        call->words = "a count or type is not valid";
        return;
    }
    if (c->has_operator && operator_is_users(arguments.op) && !agree_on_operator(call, bytes, &arguments)) {
        call->words = "the ranks reduce elements of different sizes";
        return;
    }
    const ruling *found = find_ruling(call->on, &(rule_question){c, bytes});
    call->words = found->words;
    if (!found->chosen)
        return;
    /* The others cannot know of a runtime that this rank loaded late, so it stays, and lets MPI reach its buffers. */
    arguments.only_mpi_reaches_data = job.watches_runtimes && device_runtime_has_appeared();
    run(call, found->chosen, &arguments, bytes);
}

static void decide(program_call *call)
{
    communicator *on = call->on;
    if (!job.is_open || !job.book)
        call->words = job.unruled;
    else if (!on)
        call->words = "this is MPI_COMM_SELF";
    else if (call->collective != on->latest && (call->words = communicator_prepare(on, call->collective)))
        return;
    else if (!pool_enter(on->pooled))
        call->words = "the library made this call inside another";
    else {
        follow_rules(call);
        pool_leave(on->pooled);
    }
}

ON_EVERY_CALL int serve(const collective *which, const call_arguments *arguments, library_call *library)
{
    if (!job.is_open && !job.verbose)
        return library(arguments);
    program_call call = {which, arguments, library, job.is_open ? communicator_of(arguments->comm) : NULL};
    double start = job.is_profiled ? PMPI_Wtime() : 0;
    decide(&call);
    if (job.verbose)
        verbose_count(&call);
    if (call.is_served && call.status) {
        fprintf(stderr, "libcoll: %s: %s\n", which->name, call.on->pooled->context.error.text);
        PMPI_Comm_call_errhandler(arguments->comm, call.status);
    }
    int status = call.is_served ? call.status : library(arguments);
    if (job.is_profiled && !status)
        profile_count(&call, PMPI_Wtime() - start);
    return status;
}
