#include "runtime/context.h"

#include <string.h>

enum { SETUP_TAG = 0 };

coll_context *context_new(MPI_Comm reserved, const layout *where)
{
    coll_context *context = NEW_ARRAY(coll_context, 1);
    context->comm = reserved;
    context->layout = where;
    MPI_Comm_rank(reserved, &context->rank);
    MPI_Comm_size(reserved, &context->ranks);
    return context;
}

void context_empty_caches(coll_context *context)
{
    schedule_cache_free(&context->schedules);
    pattern_cache_clear(&context->patterns);
    name_cache_free(&context->names);
}

int context_free(coll_context *context)
{
    int status = context->owns_comm ? MPI_Comm_free(&context->comm) : MPI_SUCCESS;
    context_empty_caches(context);
    layout_free(context->own_layout);
    free(context->first_tags);
    free(context->rank_in_comm);
    free(context);
    return status;
}

bool needs_one_local_receive(void)
{
#ifdef SMPI_H
    return !getenv("COLL_LOOPBACK_IS_SHARED");
#else
    return false;
#endif
}

bool is_intercommunicator(MPI_Comm comm)
{
    int between_groups = 0;
#ifdef SMPI_H /* It has none, and aborts when asked. */
    (void)comm;
#else
    MPI_Comm_test_inter(comm, &between_groups);
#endif
    return between_groups;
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
