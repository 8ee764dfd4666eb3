/* A call as a direct function sees it. Such an algorithm learns sizes from messages, so it has no schedule. It moves
 * bytes with runtime/transfer.h, and is checked on real data. */
#ifndef COLL_RUNTIME_DIRECT_H
#define COLL_RUNTIME_DIRECT_H

#include "runtime/context.h"

/* One block, or one for each rank, in bytes. */
typedef struct {
    char *base;
    int64_t *sizes, *offsets; /* NULL if the rank has no such buffer */
} block_map;

/* The block that a rank has for itself is already in its place. */
struct direct_call {
    coll_context *context;
    const choice *chosen;
    int root;
    block_map input, output;
    struct blob_set *blobs; /* in place of both maps, if not even the root knows the sizes */
};

static inline char *block_at(const block_map *map, int index)
{
    return (char *)((uintptr_t)map->base + map->offsets[index]);
}

static inline pattern_cache *direct_patterns(const direct_call *call)
{
    coll_context *context = call->context;
    return context->direct_hooks.trees ? context->direct_hooks.trees : &context->patterns;
}

#endif
