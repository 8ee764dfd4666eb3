#include "runtime/datatype.h"

#include <string.h>

int datatype_check(coll_context *context, const char *role, const void *data, int count, MPI_Datatype handle,
                   datatype *type)
{
    if (count < 0)
        return context_fail(context, MPI_ERR_COUNT, "the %s count is negative", role);
    if (handle == MPI_DATATYPE_NULL)
        return context_fail(context, MPI_ERR_TYPE, "the %s type is MPI_DATATYPE_NULL", role);
    if (data == MPI_IN_PLACE)
        return context_fail(context, MPI_ERR_BUFFER, "the %s buffer cannot be MPI_IN_PLACE here", role);
    MPI_Count size;
    MPI_Aint lower_bound;
    int integers, addresses, types, combiner;
    if (MPI_Type_size_x(handle, &size) || MPI_Type_get_envelope(handle, &integers, &addresses, &types, &combiner) ||
        MPI_Type_get_extent(handle, &lower_bound, &type->extent))
        return context_fail(context, MPI_ERR_TYPE, "the %s type is not valid", role);
    type->handle = handle;
    type->size = size;
    type->predefined = combiner == MPI_COMBINER_NAMED;
    type->dense = type->predefined && size == type->extent;
    type->true_lower_bound = 0;
    type->true_extent = type->extent;
    if (!type->predefined)
        MPI_Type_get_true_extent(handle, &type->true_lower_bound, &type->true_extent);
    /* With a derived type, NULL may be MPI_BOTTOM. */
    if (!data && count > 0 && size > 0 && type->true_lower_bound == 0)
        return context_fail(context, MPI_ERR_BUFFER, "the %s buffer is NULL", role);
    return MPI_SUCCESS;
}

static int convert(coll_context *context, char *data, int64_t count, const datatype *type, char *bytes, bool pack)
{
    if (count * type->size == 0)
        return MPI_SUCCESS;
    if (type->dense) {
        memcpy(pack ? bytes : data, pack ? data : bytes, count * type->size);
        return MPI_SUCCESS;
    }
    if (type->size > INT32_MAX)
        return context_fail(context, MPI_ERR_TYPE, "MPI cannot pack a type above 2 GiB");
    int status = MPI_SUCCESS;
    for (int64_t done = 0, most = GREATER(1, MAX_MESSAGE_BYTES / type->size); done < count && !status; done += most) {
        int items = LESSER(most, count - done), length = items * type->size, position = 0;
        char *typed = data + done * type->extent, *packed = bytes + done * type->size;
        status = pack ? MPI_Pack(typed, items, type->handle, packed, length, &position, context->comm)
                      : MPI_Unpack(packed, length, &position, typed, items, type->handle, context->comm);
    }
    return status;
}

int datatype_pack(coll_context *context, const void *data, int64_t count, const datatype *type, void *bytes)
{
    return convert(context, (char *)data, count, type, bytes, true);
}

int datatype_unpack(coll_context *context, const void *bytes, void *data, int64_t count, const datatype *type)
{
    return convert(context, data, count, type, (char *)bytes, false);
}
