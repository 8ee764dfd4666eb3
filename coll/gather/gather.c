/* Gathers move bytes, the one thing that ranks with different type maps agree on. */
#include "core/executor.h"

typedef struct {
    char *data;
    int count;
    datatype type;
} typed_buffer;

/* Unpacks every block but the one that was left in place, if any. */
static int unpack_blocks(coll_context *context, const char *bytes, const typed_buffer *all, int in_place)
{
    int64_t block = all->count * all->type.size;
    int status = MPI_SUCCESS;
    for (int64_t rank = 0; rank < context->ranks && !status; rank++)
        if (rank != in_place)
            status = datatype_unpack(context, bytes + rank * block, all->data + rank * all->count * all->type.extent,
                                     all->count, &all->type);
    return status;
}

static int gather_bytes(coll_context *context, const schedule *steps, const typed_buffer *mine, const typed_buffer *all)
{
    int64_t block = steps->call.count;
    bool packs = !mine->type.dense, unpacks = !all->type.dense;
    char *input = packs ? context_allocate(context, block) : mine->data;
    char *output = unpacks ? context_allocate(context, block * context->ranks) : all->data;
    int status = MPI_SUCCESS;
    if ((packs && !input) || (unpacks && !output))
        status = context_fail(context, MPI_ERR_NO_MEM, "cannot allocate memory to pack the blocks");
    if (!status && packs)
        status = datatype_pack(context, mine->data, mine->count, &mine->type, input);
    if (!status)
        status = execute(context, steps, input, output, &BYTE_DATATYPE, MPI_OP_NULL);
    if (!status && unpacks)
        status = unpack_blocks(context, output, all, steps->call.in_place ? context->rank : -1);
    context_release(context, packs ? input : NULL);
    context_release(context, unpacks ? output : NULL);
    return status;
}

int coll_gather(coll_context *context, const char *name, const void *sendbuf, int sendcount, MPI_Datatype sendtype,
                void *recvbuf, int recvcount, MPI_Datatype recvtype, int root)
{
    if (!context || !context->layout)
        return MPI_ERR_COMM;
    if (root < 0 || root >= context->ranks)
        return context_fail(context, MPI_ERR_ROOT, "root %d is not among the %d ranks", root, context->ranks);
    bool is_root = context->rank == root, in_place = is_root && sendbuf == MPI_IN_PLACE;
    typed_buffer mine = {(char *)sendbuf, sendcount, BYTE_DATATYPE}, all = {recvbuf, recvcount, BYTE_DATATYPE};
    int status = in_place ? MPI_SUCCESS : datatype_check(context, "send", sendbuf, sendcount, sendtype, &mine.type);
    if (!status && is_root)
        status = datatype_check(context, "receive", recvbuf, recvcount, recvtype, &all.type);
    if (status)
        return status;
    int64_t block = is_root ? recvcount * all.type.size : sendcount * mine.type.size;
    if (!in_place && block != sendcount * mine.type.size)
        return context_fail(context, MPI_ERR_TRUNCATE, "the root sends and receives blocks of different lengths");

    const schedule *steps;
    status = context_schedule(context, name, (call_shape){GATHER, block, 1, root, true, in_place}, &steps);
    return status ? status : gather_bytes(context, steps, &mine, &all);
}
