/* The gatherv algorithms. Each is a direct function, whose call is a gatherv_call. */
#ifndef COLL_GATHERV_ALGORITHMS_H
#define COLL_GATHERV_ALGORITHMS_H

#include "runtime/context.h"

/* Where each rank's bytes belong. */
typedef struct {
    char *base;
    int64_t *sizes, *offsets;
} block_map;

/* The root's own block is already in its place. */
typedef struct {
    int root;
    const char *data;
    int64_t bytes;
    const block_map *blocks; /* NULL but at the root */
} gatherv_call;

int gatherv_linear(coll_context *context, const choice *chosen, void *arguments);

#endif
