/* The blobs that a rank holds for the moment, and the buffers that they lie in. */
#ifndef COLL_PATTERNS_DIRECT_BLOBS_H
#define COLL_PATTERNS_DIRECT_BLOBS_H

#include "runtime/direct.h"

typedef struct {
    void *memory;
    int64_t bytes;
} held_buffer;

typedef struct blob_set {
    coll_context *context;
    coll_merge_function *merge;
    void *user;
    coll_blob own;
    VECTOR(coll_blob) blobs; /* one that goes straight to the root has a size and no data */
    VECTOR(held_buffer) buffers;
    int64_t bytes;
    bool bad_merge;
} blob_set;

/* It starts with the rank's own blob. */
blob_set blobs_new(coll_context *context, const void *data, int64_t size, coll_merge_function *merge, void *user);
blob_set blobs_of_input(const direct_call *call); /* an empty blob if it has no input */
void blobs_free(blob_set *b);

/* Both keep the context's count of the blob bytes that this rank holds. */
held_buffer buffer_hold(coll_context *context, void *memory, int64_t bytes);
void buffer_drop(coll_context *context, held_buffer held);

/* Merges a blob that came from `sender`, and adds it. */
void blobs_add(blob_set *b, coll_blob blob, int sender);

/* Copies the blobs one after another to `target`, where they lie from then on, and drops the old buffers. */
void blobs_move(blob_set *b, char *target);

/* Gives the blobs as one run of bytes, copying them only if they are not one already. */
char *blobs_join(blob_set *b);
/* Puts the blobs in rank order. */
void blobs_sort(blob_set *b);
void blobs_empty(blob_set *b);

#endif
