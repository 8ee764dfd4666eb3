/* A call's arguments, checked against its descriptor. */
#ifndef COLL_RUNTIME_BUFFERS_H
#define COLL_RUNTIME_BUFFERS_H

#include "runtime/arguments.h"
#include "runtime/datatype.h"

typedef struct {
    user_buffer user;
    datatype type;
    int blocks; /* 0 if the rank has no such buffer, or if it lies in the other */
    int64_t bytes;
    bool is_staged;
    char *data;          /* what the algorithm works on, once it is placed */
    VECTOR(int64_t) map; /* room for a block_map */
} buffer_view;

/* Start from `(call_buffers){0}`. They may be used again. */
typedef struct {
    coll_context *context;
    call_shape shape;
    MPI_Op op;
    bool is_plain; /* see buffers_renew */
    buffer_view input, output;
    VECTOR(int64_t) starts;
} call_buffers;

/* Gives what MPI prescribes for bad arguments. Ranks whose calls MPI allows are all served, but for an operator. */
int buffers_check(call_buffers *b, coll_context *context, const choice *chosen, const call_arguments *arguments);

/* Takes the place of buffers_check and buffers_choose_staging, if the latest call was plain and this one differs from
 * it only in its addresses, its count, and a root that leaves this rank's part the same. Plain calls have even blocks
 * of predefined types, no operator of the user's, and nothing staged. */
bool buffers_renew(call_buffers *b, const collective *c, const call_arguments *arguments);

/* After buffers_choose_staging. */
void buffers_note_if_plain(call_buffers *b, const call_arguments *arguments);

/* The elements that the algorithm counts in. */
datatype buffers_unit(const call_buffers *b);

void buffers_free(call_buffers *b);

static inline int64_t count_of(const call_buffers *b, const buffer_view *view, int block)
{
    const user_buffer *user = &view->user;
    return user->counts.width ? number_at(user->counts, view->blocks == 1 ? b->context->rank : block) : user->count;
}

static inline int64_t bytes_of(const call_buffers *b, const buffer_view *view, int block)
{
    return count_of(b, view, block) * view->type.size;
}

/* The index of the block that goes from this rank to itself. */
static inline int own_block(const call_buffers *b, const buffer_view *view)
{
    return view->blocks > 1 ? b->context->rank : 0;
}

/* As the output of an exclusive scan's first rank, which may therefore be anything. */
static inline bool is_never_written(const call_buffers *b, const buffer_view *view)
{
    const call_shape *shape = &b->shape;
    return view == &b->output && !shape->in_place &&
           shape->collective->origin_of(shape, b->context->rank, 0).ranks == 0;
}

#endif
