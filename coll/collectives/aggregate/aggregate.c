/* Checks an aggregation's arguments, and puts what reaches the root in rank order. */
#include "collectives/aggregate/aggregate.h"

#include "collectives/aggregate/algorithms.h"
#include "patterns/origins.h"
#include "runtime/request.h"

static coll_blobs in_rank_order(blob_set *held)
{
    coll_context *context = held->context;
    coll_blobs all = {context->ranks, held->bytes, NEW_ARRAY(int64_t, context->ranks),
                      NEW_ARRAY(int64_t, context->ranks), NULL};
    blobs_sort(held);
    for (int rank = 0; rank < all.count; rank++) {
        all.sizes[rank] = held->blobs.at[rank].size;
        all.offsets[rank] = rank ? all.offsets[rank - 1] + all.sizes[rank - 1] : 0;
    }
    if (held->buffers.count == 0) {
        all.data = context_allocate_or_abort(context, all.total);
        blobs_move(held, all.data);
    } else {
        all.data = blobs_join(held);
        held->buffers.at[0].memory = NULL;
    }
    return all;
}

int coll_aggregate(coll_context *context, const char *name, const void *blob, int64_t size, coll_merge_function *merge,
                   void *user, coll_blobs *all, int root)
{
    const choice *chosen;
    if (all)
        *all = (coll_blobs){0};
    int status = context_choose(context, &aggregate_collective, name, &chosen);
    if (status)
        return status;
    if (root < 0 || root >= context->ranks)
        return context_fail(context, MPI_ERR_ROOT, "root %d is not among the %d ranks", root, context->ranks);
    if (size < 0)
        return context_fail(context, MPI_ERR_COUNT, "the blob's size is negative");
    if ((size > 0 && !blob) || (context->rank == root && !all))
        return context_fail(context, MPI_ERR_BUFFER, "the blob or the root's result is NULL");
    blob_set held = blobs_new(context, blob, size, merge, user);
    pattern_cache_trim(&context->patterns);
    status = chosen->algorithm->direct(&(direct_call){context, chosen, root, .blobs = &held});
    if (!status && held.bad_merge)
        status = context_fail(context, MPI_ERR_ARG, "the merge function must return a size from 0 to the blob's");
    if (!status && all && context->rank == root)
        *all = in_rank_order(&held);
    blobs_free(&held);
    return status;
}

void coll_blobs_free(coll_context *context, coll_blobs *all)
{
    context_release(context, all->data);
    free(all->sizes);
    free(all->offsets);
    *all = (coll_blobs){0};
}

#define GROUPS_PARAMETER(limit) {"groups", "0", "how many groups; 0 for ⌊√p⌋", .most = (limit)}

static const algorithm algorithms[] = {
    {"flat", "Baseline: one step", .direct = aggregate_baseline, .tree = &flat_steps},
    {"in_node", "Baseline: within each host, then among hosts", .direct = aggregate_baseline, .tree = &host_steps},
    {"balanced", "Baseline: within equal groups of consecutive ranks, then among them",
     .parameters = {GROUPS_PARAMETER(MOST_CHILDREN)}, .direct = aggregate_baseline, .tree = &balanced_steps},
    {"by_bytes", "Two steps, in groups of equal bytes led by their largest blob",
     .parameters = {GROUPS_PARAMETER(1024)}, .direct = aggregate_by_bytes},
    RELAY_ALGORITHMS,
    {0}};

const collective aggregate_collective = {"aggregate",
                                         .has_root = true,
                                         .counts = OWNER_KNOWS,
                                         .output = {ROOT_ONLY, true},
                                         .origin_of = from_each_rank,
                                         .algorithms = algorithms};
