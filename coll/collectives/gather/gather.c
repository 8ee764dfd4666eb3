/* Gathers move bytes, the one thing that ranks with different type maps agree on. */
#include "collectives/gather/gather.h"
#include "collectives/gather/algorithms.h"
#include "collectives/rows.h"
#include "runtime/arguments.h"
#include "runtime/executor.h"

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
    status =
        context_schedule(context, name, (call_shape){&gather_collective, 0, block, 1, root, true, in_place}, &steps);
    return status ? status : gather_bytes(context, steps, &mine, &all);
}

static const algorithm algorithms[] = {
    {"linear", "Every rank sends to the root", .schedule = gather_linear},
    {"binomial", "Up a binomial tree", .schedule = gather_binomial},
    {"knomial", "Up a k-nomial tree",
     .parameters = {{"radix", "4", "how many subtrees merge in a round", .least = 2, .most = MOST_CHILDREN}},
     .schedule = gather_knomial},
    {"levels", "Up a tree that follows the machine's levels",
     .parameters = {{"radix", "0", "how many groups each stage merges, as in 4-8; 0 for a whole level",
                     .most = MOST_CHILDREN, .list = true},
                    {"segment", "0", "the most bytes in a message of each stage, as in 0-64KiB; 0 for no limit",
                     .most = GIB, .list = true}},
     .schedule = gather_levels},
    {"deadline", "Up the tree that ends soonest, given latencies and the cost of a message",
     .parameters = {{"gap", "100", "the spacing of a rank's receives, in percent of a receive's cost", .least = 1,
                     .most = 1000}},
     .schedule = gather_deadline},
    {"ripple", "Up a tree that grows outwards from the root, nearest ranks first",
     .parameters = {{"gap", "100", "as for deadline", .least = 1, .most = 1000},
                    {"weight", "100", "how much a subtree's bytes count, in percent of their time on the wire",
                     .most = 10000},
                    {"pack", "1", "1 to move whole subtrees onto hosts, or 0", .most = 1}},
     .schedule = gather_ripple},
    {"spokes", "Streams over all of the root's links on a torus", NEEDS_TORUS,
     .parameters = {{"segment", "64KiB", "the most bytes in a message; 0 for no limit", .most = GIB}},
     .schedule = gather_spokes},
    {0}};

static block_origin origin_of(const call_shape *call, int rank, int block)
{
    (void)call, (void)rank;
    return (block_origin){block, 1, 0};
}
static int call_mpi(const call_arguments *a, any_function *stand_in)
{
    return MPI_OR(MPI_Gather, stand_in)(a->send.data, (int)a->send.count, a->send.type, (void *)a->receive.data,
                                        (int)a->receive.count, a->receive.type, a->root, a->comm);
}
const collective gather_collective = {"gather",
                                      .has_root = true,
                                      .counts = EVEN_BLOCKS,
                                      .output = {ROOT_ONLY, true},
                                      .in_place = INPUT_IN_OUTPUT,
                                      .origin_of = origin_of,
                                      .algorithms = algorithms,
                                      .call_mpi = call_mpi};
