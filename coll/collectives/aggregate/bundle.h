/* The blobs that a rank holds for the moment, and the buffers that they lie in. */
#ifndef COLL_AGGREGATE_BUNDLE_H
#define COLL_AGGREGATE_BUNDLE_H

#include "runtime/context.h"

typedef struct {
    void *memory;
    int64_t bytes;
} held_buffer;

typedef struct {
    coll_context *context;
    coll_merge_function *merge;
    void *user;
    coll_blob own;
    VECTOR(coll_blob) blobs; /* one that goes straight to the root has a size and no data */
    VECTOR(held_buffer) buffers;
    int64_t bytes;
    bool bad_merge;
} bundle;

/* It starts with the rank's own blob. */
bundle bundle_new(coll_context *context, const void *data, int64_t size, coll_merge_function *merge, void *user);
void bundle_free(bundle *b);

/* Both keep the context's count of the blob bytes that this rank holds. */
held_buffer buffer_hold(coll_context *context, void *memory, int64_t bytes);
void buffer_drop(coll_context *context, held_buffer held);

/* Merges a blob that came from `sender`, and adds it. */
void bundle_add(bundle *b, coll_blob blob, int sender);

/* Copies the blobs one after another to `target`, where they lie from then on, and drops the old buffers. */
void bundle_move(bundle *b, char *target);

/* Gives the blobs as one run of bytes, copying them only if they are not one already. */
char *bundle_join(bundle *b);
/* Puts the blobs in rank order. */
void bundle_sort(bundle *b);
void bundle_empty(bundle *b);

#endif
