#include "runtime/context.h"

#include <string.h>

enum { SETUP_TAG = 0, NO_TOPOLOGY = 0, UNREADABLE_TOPOLOGY = 1 };

coll_context *context_new(MPI_Comm reserved, const layout *where)
{
    coll_context *context = NEW_ARRAY(coll_context, 1);
    context->comm = reserved;
    context->layout = where;
    MPI_Comm_rank(reserved, &context->rank);
    MPI_Comm_size(reserved, &context->ranks);
    return context;
}

/* Up a binomial tree, and down again. */
int context_allgather(MPI_Comm comm, const void *mine, void *all, int bytes)
{
    int rank, ranks, reach = 1, status = MPI_SUCCESS;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &ranks);
    char *own = (char *)all + (size_t)rank * bytes;
    memcpy(own, mine, bytes);
    for (; reach < ranks && !(rank & reach) && !status; reach *= 2)
        if (rank + reach < ranks)
            status = MPI_Recv(own + (size_t)reach * bytes, LESSER(reach, ranks - rank - reach) * bytes, MPI_BYTE,
                              rank + reach, SETUP_TAG, comm, MPI_STATUS_IGNORE);
    if (rank > 0 && !status)
        status = MPI_Send(own, LESSER(reach, ranks - rank) * bytes, MPI_BYTE, rank - reach, SETUP_TAG, comm);
    if (rank > 0 && !status)
        status = MPI_Recv(all, ranks * bytes, MPI_BYTE, rank - reach, SETUP_TAG, comm, MPI_STATUS_IGNORE);
    for (reach /= 2; reach > 0 && !status; reach /= 2)
        if (rank + reach < ranks)
            status = MPI_Send(all, ranks * bytes, MPI_BYTE, rank + reach, SETUP_TAG, comm);
    return status;
}

static int find_layout(coll_context *context, const topology *machine, const reason *unreadable)
{
    char name[MPI_MAX_PROCESSOR_NAME];
    int length;
    MPI_Get_processor_name(name, &length);
    introduction mine = {text_key(name), unreadable ? UNREADABLE_TOPOLOGY : NO_TOPOLOGY};
    if (machine)
        mine.topology = machine->fingerprint;
    introduction *all = NEW_ARRAY(introduction, context->ranks);
    uint64_t *hosts = NEW_ARRAY(uint64_t, context->ranks);
    int status = context_allgather(context->comm, &mine, all, sizeof mine);
    if (unreadable)
        status = context_fail(context, MPI_ERR_FILE, "%s", unreadable->text);
    for (int rank = 0; rank < context->ranks && !status; rank++) {
        hosts[rank] = all[rank].host;
        if (all[rank].topology != mine.topology)
            status = context_fail(context, MPI_ERR_NOT_SAME, "ranks %d and %d do not read the same topology",
                                  context->rank, rank);
    }
    if (!status &&
        !(context->layout = context->own_layout = layout_new(machine, hosts, context->ranks, &context->error)))
        status = MPI_ERR_TOPOLOGY;
    if (status == MPI_ERR_TOPOLOGY && machine && !topology_find(machine, mine.host))
        because(&context->error, "the topology does not list host '%.200s'; add it to \"hosts\"", name);
    free(all);
    free(hosts);
    return status;
}

int context_create(MPI_Comm comm, const topology *machine, const reason *unreadable, coll_context **context)
{
    if (!context)
        return MPI_ERR_ARG;
    *context = NULL;
    MPI_Comm reserved = MPI_COMM_NULL;
    int between_groups = 0;
    /* SMPI has no intercommunicators, and aborts when asked. */
#ifndef SMPI_H
    if (comm != MPI_COMM_NULL)
        MPI_Comm_test_inter(comm, &between_groups);
#endif
    if (comm == MPI_COMM_NULL || between_groups || MPI_Comm_dup(comm, &reserved) != MPI_SUCCESS) {
        *context = NEW_ARRAY(coll_context, 1);
        return context_fail(*context, MPI_ERR_COMM, "libcoll needs an intracommunicator");
    }
    *context = context_new(reserved, NULL);
    (*context)->owns_comm = true;
    return find_layout(*context, machine, unreadable);
}

int coll_create(MPI_Comm comm, coll_context **context)
{
    const char *path = getenv("COLL_TOPOLOGY");
    bool wanted = path && *path;
    reason why;
    topology *machine = wanted ? topology_from_file(path, &why) : NULL;
    int status = context_create(comm, machine, wanted && !machine ? &why : NULL, context);
    topology_free(machine);
    return status;
}

int coll_free(coll_context **handle)
{
    if (!handle || !*handle)
        return MPI_ERR_ARG;
    coll_context *context = *handle;
    int status = context->owns_comm ? MPI_Comm_free(&context->comm) : MPI_SUCCESS;
    for (int i = 0; i < context->cache.count; i++)
        schedule_free(context->cache.at[i].steps);
    free(context->cache.at);
    tree_cache_clear(&context->trees);
    free(context->work.waits.at);
    free(context->work.ready.at);
    free(context->work.requests.at);
    free(context->work.pending.at);
    context_release(context, context->work.scratch);
    layout_free(context->own_layout);
    free(context);
    *handle = NULL;
    return status;
}

const char *coll_error(const coll_context *context) { return context ? context->error.text : "there is no context"; }

void *context_allocate(coll_context *context, size_t bytes)
{
    return (context->hooks.allocate ? context->hooks.allocate : malloc)(GREATER(bytes, 1));
}

void *context_allocate_or_abort(coll_context *context, size_t bytes)
{
    void *memory = context_allocate(context, bytes);
    if (!memory) {
        fprintf(stderr, "libcoll: rank %d cannot allocate %zu bytes\n", context->rank, bytes);
        abort();
    }
    return memory;
}

void context_release(coll_context *context, void *memory)
{
    if (memory)
        (context->hooks.release ? context->hooks.release : free)(memory);
}

int context_choose(coll_context *context, const char *name, call_shape call, choice *chosen)
{
    if (!name)
        return context_fail(context, MPI_ERR_ARG, "the algorithm's name is NULL");
    if (!choice_parse(call.collective, name, chosen, &context->error))
        return MPI_ERR_ARG;
    return choice_serves(chosen, context->layout, call, &context->error) ? MPI_SUCCESS : MPI_ERR_UNSUPPORTED_OPERATION;
}

int context_choose_rooted(coll_context *context, const collective *which, const char *name, int root, choice *chosen)
{
    if (!context || !context->layout)
        return MPI_ERR_COMM;
    if (root < 0 || root >= context->ranks)
        return context_fail(context, MPI_ERR_ROOT, "root %d is not among the %d ranks", root, context->ranks);
    return context_choose(context, name, (call_shape){which, 0, 0, 1, root, true, false}, chosen);
}

static bool same_shape(const call_shape *a, const call_shape *b)
{
    return a->count == b->count && a->collective == b->collective && a->unit == b->unit && a->root == b->root &&
           a->commutative == b->commutative && a->in_place == b->in_place;
}

int context_schedule(coll_context *context, const char *name, call_shape call, const schedule **steps)
{
    if ((*steps = context->hooks.shared))
        return MPI_SUCCESS;
    cached_schedule *oldest = NULL;
    for (int i = 0; i < context->cache.count && name; i++) {
        cached_schedule *each = &context->cache.at[i];
        if (same_shape(&each->steps->call, &call) && strcmp(each->name, name) == 0) {
            each->last_use = context->calls;
            *steps = each->steps;
            return MPI_SUCCESS;
        }
        if (!oldest || each->last_use < oldest->last_use)
            oldest = each;
    }
    choice chosen;
    int status = context_choose(context, name, call, &chosen);
    if (status)
        return status;
    if (oldest && context->cache.count == CACHED_SCHEDULES)
        schedule_free(oldest->steps);
    else
        oldest = &APPEND(context->cache);
    snprintf(oldest->name, sizeof oldest->name, "%s", name);
    oldest->last_use = context->calls;
    *steps = oldest->steps = choice_schedule(&chosen, context->layout, call, context->rank, 0);
    return MPI_SUCCESS;
}
