/* Checks an aggregation's arguments, and puts what reaches the root in rank order. */
#include "collectives/aggregate/aggregate.h"
#include "collectives/aggregate/algorithms.h"
#include "collectives/rows.h"
#include "runtime/arguments.h"

static coll_blobs hand_over(bundle *held)
{
    coll_context *context = held->context;
    coll_blobs all = {context->ranks, held->bytes, NEW_ARRAY(int64_t, context->ranks),
                      NEW_ARRAY(int64_t, context->ranks), NULL};
    bundle_sort(held);
    for (int rank = 0; rank < all.count; rank++) {
        all.sizes[rank] = held->blobs.at[rank].size;
        all.offsets[rank] = rank ? all.offsets[rank - 1] + all.sizes[rank - 1] : 0;
    }
    if (held->buffers.count == 0) {
        all.data = context_allocate_or_abort(context, all.total);
        bundle_move(held, all.data);
    } else {
        all.data = bundle_join(held);
        held->buffers.at[0].memory = NULL;
    }
    return all;
}

int coll_aggregate(coll_context *context, const char *name, const void *blob, int64_t size, coll_merge_function *merge,
                   void *user, coll_blobs *all, int root)
{
    choice chosen;
    if (all)
        *all = (coll_blobs){0};
    int status = context_choose_rooted(context, &aggregate_collective, name, root, &chosen);
    if (status)
        return status;
    if (size < 0)
        return context_fail(context, MPI_ERR_COUNT, "the blob's size is negative");
    if ((size > 0 && !blob) || (context->rank == root && !all))
        return context_fail(context, MPI_ERR_BUFFER, "the blob or the root's result is NULL");
    bundle held = bundle_new(context, blob, size, merge, user);
    status = chosen.algorithm->direct(context, &chosen, &(aggregate_call){root, &held});
    if (!status && held.bad_merge)
        status = context_fail(context, MPI_ERR_ARG, "the merge function must return a size from 0 to the blob's");
    if (!status && all && context->rank == root)
        *all = hand_over(&held);
    bundle_free(&held);
    return status;
}

void coll_blobs_free(coll_context *context, coll_blobs *all)
{
    context_release(context, all->data);
    free(all->sizes);
    free(all->offsets);
    *all = (coll_blobs){0};
}

static const algorithm algorithms[] = {
    {"flat", "Baseline: one step", .direct = aggregate_flat},
    {"in_node", "Baseline: within each host, then among hosts", .direct = aggregate_in_node},
    {"balanced", "Baseline: within equal groups of consecutive ranks, then among them",
     .parameters = {GROUPS(MOST_CHILDREN)}, .direct = aggregate_balanced},
    {"by_bytes", "Two steps, in groups of equal bytes led by their largest blob", .parameters = {GROUPS(1024)},
     .direct = aggregate_by_bytes},
    TREES(aggregate),
    {0}};

static block_origin origin_of(const call_shape *call, int rank, int block)
{
    (void)call, (void)rank;
    return (block_origin){block, 1, 0};
}
const collective aggregate_collective = {"aggregate",
                                         .has_root = true,
                                         .counts = OWNER_KNOWS,
                                         .output = {ROOT_ONLY, true},
                                         .origin_of = origin_of,
                                         .algorithms = algorithms};
