/* A call's arguments, checked against its descriptor and made fit for the algorithms.
 *
 * Reductions work on the user's elements. Other collectives move bytes, the one thing that ranks with different type
 * maps agree on; a buffer with gaps is then staged in the request's workspace. */
#ifndef COLL_RUNTIME_BUFFERS_H
#define COLL_RUNTIME_BUFFERS_H

#include "runtime/arguments.h"
#include "runtime/datatype.h"
#include "runtime/direct.h"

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
    buffer_view input, output;
    VECTOR(int64_t) starts;
} call_buffers;

/* Gives what MPI prescribes for bad arguments. Ranks whose calls MPI allows are all served, but for an operator. */
int buffers_check(call_buffers *b, coll_context *context, const choice *chosen, const call_arguments *arguments);

/* The elements that the algorithm counts in. */
datatype buffers_unit(const call_buffers *b);

size_t buffers_staging_bytes(const call_buffers *b);

/* Both give MPI's status. The first stages what needs it at `staging`, and the second delivers it. */
int buffers_load(call_buffers *b, char *staging);
int buffers_unload(const call_buffers *b);

/* After buffers_load. Also copies the block that the rank has for itself. */
direct_call buffers_for_direct(call_buffers *b, const choice *chosen);

void buffers_free(call_buffers *b);

#endif
