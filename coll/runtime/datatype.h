/* MPI datatypes: their measures, and their bytes without the gaps. */
#ifndef COLL_CORE_DATATYPE_H
#define COLL_CORE_DATATYPE_H

#include "runtime/context.h"

typedef struct {
    MPI_Datatype handle;
    int64_t size;
    MPI_Aint extent, true_lower_bound, true_extent;
    bool predefined;
    bool dense; /* its bytes lie in order, with no gaps */
} datatype;

#define BYTE_DATATYPE ((datatype){MPI_BYTE, 1, 1, 0, 1, true, true})

/* Checks a buffer, count and type as MPI does, and measures the type. `role` names the buffer in the error. */
int datatype_check(coll_context *context, const char *role, const void *data, int count, MPI_Datatype handle,
                   datatype *type);

int datatype_pack(coll_context *context, const void *data, int64_t count, const datatype *type, void *bytes);
int datatype_unpack(coll_context *context, const void *bytes, void *data, int64_t count, const datatype *type);

#endif
