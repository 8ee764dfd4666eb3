/* MPI datatypes: their measures, and their bytes without the gaps. */
#ifndef COLL_RUNTIME_DATATYPE_H
#define COLL_RUNTIME_DATATYPE_H

#include "runtime/context.h"
#include "runtime/operators.h"

#include <string.h>

typedef struct {
    MPI_Datatype handle;
    int64_t size;
    MPI_Aint extent, true_lower_bound, true_extent;
    type_group group;
    bool dense;           /* its bytes lie in order, with no gaps */
    bool is_out_of_reach; /* of all but MPI, in this call */
} datatype;

#define BYTE_DATATYPE ((datatype){MPI_BYTE, 1, 1, 0, 1, BYTES, true})

/* Both are false if the handle is no type. */
bool datatype_size(MPI_Datatype handle, int64_t *size);
bool datatype_measure(MPI_Datatype handle, datatype *type);

/* The address of an element. It counts in integers, since the buffer may be MPI_BOTTOM. */
static inline char *element_at(const void *data, int64_t index, const datatype *type)
{
    uintptr_t address = (data == MPI_BOTTOM ? 0 : (uintptr_t)data) + index * type->extent;
    return address ? (char *)address : MPI_BOTTOM;
}

/* Room for some elements. An extent may be negative, and a type's bytes may lie far from its address. */
typedef struct {
    size_t bytes;
    int64_t first_element; /* its address, from the start of the room */
} element_room;

element_room datatype_room(int64_t count, const datatype *type);

/* These take any count, and a type of any size. */
int datatype_copy_by_mpi(const coll_context *context, const void *source, void *target, int64_t count,
                         const datatype *type);
int datatype_pack(const coll_context *context, const void *data, int64_t count, const datatype *type, void *bytes);
int datatype_unpack(const coll_context *context, const void *bytes, void *data, int64_t count, const datatype *type);

static inline int datatype_copy(const coll_context *context, const void *source, void *target, int64_t count,
                                const datatype *type)
{
    if (!type->dense || type->is_out_of_reach)
        return datatype_copy_by_mpi(context, source, target, count, type);
    memcpy(target, source, count * type->size);
    return MPI_SUCCESS;
}

#endif
