#include "patterns/direct/blobs.h"

#include <string.h>

blob_set blobs_new(coll_context *context, const void *data, int64_t size, coll_merge_function *merge, void *user)
{
    blob_set b = {context, merge, user, {context->rank, size, (void *)data}, .bytes = size};
    APPEND(b.blobs) = b.own;
    return b;
}

blob_set blobs_of_input(const direct_call *call)
{
    const block_map *input = &call->input;
    return blobs_new(call->context, input->sizes ? block_at(input, 0) : NULL, input->sizes ? input->sizes[0] : 0, NULL,
                     NULL);
}

void blobs_free(blob_set *b)
{
    blobs_empty(b);
    free(b->blobs.at);
    free(b->buffers.at);
}

held_buffer buffer_hold(coll_context *context, void *memory, int64_t bytes)
{
    context->held_bytes += bytes;
    context->peak_bytes = GREATER(context->peak_bytes, context->held_bytes);
    return (held_buffer){memory, bytes};
}

void buffer_drop(coll_context *context, held_buffer held)
{
    context->held_bytes -= held.bytes;
    context_release(context, held.memory);
}

void blobs_add(blob_set *b, coll_blob blob, int sender)
{
    if (b->merge && blob.data && blob.size > 0) {
        int64_t kept = b->merge(&b->own, &blob, blob.rank == sender, b->user);
        if (kept < 0 || kept > blob.size)
            b->bad_merge = true;
        else
            blob.size = kept;
    }
    APPEND(b->blobs) = blob;
    b->bytes += blob.data ? blob.size : 0;
}

static void drop_buffers(blob_set *b)
{
    while (b->buffers.count > 0)
        buffer_drop(b->context, b->buffers.at[--b->buffers.count]);
}

void blobs_move(blob_set *b, char *target)
{
    for (int i = 0; i < b->blobs.count; i++) {
        coll_blob *blob = &b->blobs.at[i];
        if (blob->data) {
            blob->data = memcpy(target, blob->data, blob->size);
            target += blob->size;
        }
    }
    drop_buffers(b);
}

char *blobs_join(blob_set *b)
{
    char *start = b->buffers.count == 1 ? b->buffers.at[0].memory : b->own.data;
    int64_t in_order = 0;
    for (int i = 0; i < b->blobs.count && b->buffers.count <= 1; i++)
        if (b->blobs.at[i].data && (uintptr_t)b->blobs.at[i].data == (uintptr_t)start + in_order)
            in_order += b->blobs.at[i].size;
    if (in_order == b->bytes && b->buffers.count <= 1)
        return start;
    held_buffer joined = buffer_hold(b->context, context_allocate_or_abort(b->context, b->bytes), b->bytes);
    blobs_move(b, joined.memory);
    APPEND(b->buffers) = joined;
    return joined.memory;
}

static int by_rank(const void *left, const void *right)
{
    const coll_blob *a = left, *b = right;
    return COMPARE(a->rank, b->rank);
}

void blobs_sort(blob_set *b) { qsort(b->blobs.at, b->blobs.count, sizeof(coll_blob), by_rank); }

void blobs_empty(blob_set *b)
{
    drop_buffers(b);
    b->blobs.count = 0;
    b->bytes = 0;
}
