/* Checks a gatherv's arguments and turns them into bytes, which is all that the algorithms move. */
#include "collectives/gatherv/gatherv.h"
#include "collectives/aggregate/algorithms.h"
#include "collectives/gatherv/algorithms.h"
#include "collectives/rows.h"
#include "runtime/arguments.h"
#include "runtime/datatype.h"

typedef struct {
    char *data;
    const int *counts, *displacements;
    datatype type;
} receive_buffer;

static int check_receive_buffer(coll_context *context, receive_buffer *all, MPI_Datatype handle)
{
    if (!all->counts || !all->displacements)
        return context_fail(context, MPI_ERR_ARG, "the root's counts or displacements are NULL");
    int largest = 0;
    for (int rank = 0; rank < context->ranks; rank++) {
        if (all->counts[rank] < 0)
            return context_fail(context, MPI_ERR_COUNT, "the receive count of rank %d is negative", rank);
        largest = GREATER(largest, all->counts[rank]);
    }
    return datatype_check(context, "receive", all->data, largest, handle, &all->type);
}

/* Blocks of a type with gaps arrive packed, one after another, in a buffer of their own. */
static block_map map_blocks(coll_context *context, const receive_buffer *all)
{
    block_map blocks = {all->data, NEW_ARRAY(int64_t, context->ranks), NEW_ARRAY(int64_t, context->ranks)};
    int64_t total = 0;
    for (int rank = 0; rank < context->ranks; rank++) {
        blocks.sizes[rank] = all->counts[rank] * all->type.size;
        blocks.offsets[rank] = all->type.dense ? all->displacements[rank] * all->type.size : total;
        total += blocks.sizes[rank];
    }
    if (!all->type.dense)
        blocks.base = context_allocate_or_abort(context, total);
    return blocks;
}

static int gather_at_root(coll_context *context, const choice *chosen, const void *sendbuf, int sendcount,
                          const datatype *sendtype, const receive_buffer *all)
{
    int root = context->rank, status = MPI_SUCCESS;
    bool in_place = sendbuf == MPI_IN_PLACE;
    int64_t own_bytes = all->counts[root] * all->type.size;
    if (!in_place && sendcount * sendtype->size != own_bytes)
        return context_fail(context, MPI_ERR_TRUNCATE, "the root sends and receives blocks of different lengths");
    block_map blocks = map_blocks(context, all);
    if (!in_place && own_bytes > 0)
        status = datatype_pack(context, sendbuf, sendcount, sendtype, blocks.base + blocks.offsets[root]);
    if (!status)
        status = chosen->algorithm->direct(context, chosen, &(gatherv_call){root, NULL, own_bytes, &blocks});
    for (int rank = 0; rank < context->ranks && !all->type.dense && !status; rank++)
        if (rank != root || !in_place)
            status =
                datatype_unpack(context, blocks.base + blocks.offsets[rank],
                                all->data + all->displacements[rank] * all->type.extent, all->counts[rank], &all->type);
    context_release(context, all->type.dense ? NULL : blocks.base);
    free(blocks.sizes);
    free(blocks.offsets);
    return status;
}

static int contribute(coll_context *context, const choice *chosen, const void *data, int count, const datatype *type,
                      int root)
{
    gatherv_call call = {root, data, count * type->size, NULL};
    char *packed = NULL;
    int status = MPI_SUCCESS;
    if (!type->dense) {
        call.data = packed = context_allocate_or_abort(context, call.bytes);
        status = datatype_pack(context, data, count, type, packed);
    }
    if (!status)
        status = chosen->algorithm->direct(context, chosen, &call);
    context_release(context, packed);
    return status;
}

int coll_gatherv(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                 void *recvbuf, const int *recvcounts, const int *displs, MPI_Datatype recvtype, int root)
{
    choice chosen;
    int status = context_choose_rooted(context, &gatherv_collective, name, root, &chosen);
    if (status)
        return status;
    bool is_root = context->rank == root;
    datatype type = BYTE_DATATYPE;
    receive_buffer all = {recvbuf, recvcounts, displs, BYTE_DATATYPE};
    if (!is_root || sendbuf != MPI_IN_PLACE)
        status = datatype_check(context, "send", sendbuf, sendcount, sendtype, &type);
    if (!status && is_root)
        status = check_receive_buffer(context, &all, recvtype);
    if (status)
        return status;
    return is_root ? gather_at_root(context, &chosen, sendbuf, sendcount, &type, &all)
                   : contribute(context, &chosen, sendbuf, sendcount, &type, root);
}

static const algorithm algorithms[] = {
    {"linear", "Every rank sends to the root", .direct = gatherv_linear},
    {"adaptive", "Adjacent ranges merge, and the lighter one sends", .direct = gatherv_adaptive},
    TREES(gatherv),
    {0}};

static block_origin origin_of(const call_shape *call, int rank, int block)
{
    (void)call, (void)rank;
    return (block_origin){block, 1, 0};
}
static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Gatherv, stand_in)(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                                         a->receive.counts.items, a->receive.displacements.items, a->receive.type,
                                         a->root, a->comm);
}
const collective gatherv_collective = {"gatherv",
                                       .has_root = true,
                                       .counts = ROOT_KNOWS,
                                       .output = {ROOT_ONLY, true},
                                       .in_place = INPUT_IN_OUTPUT,
                                       .origin_of = origin_of,
                                       .algorithms = algorithms,
                                       .call_mpi = call_mpi};
