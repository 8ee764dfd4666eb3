#include "runtime/datatype.h"

enum { ROOM_ALIGNMENT = 64 };

#ifdef SMPI_H /* Its MPI_Pack takes no simulated time, and no type with addresses. */
enum { PACKS_BY_ITSELF = false };
#else
enum { PACKS_BY_ITSELF = true };
#endif

/* Before MPI 4 no type is made with large counts. Since then, the old calls fail on one that is. */
static int combiner_of(MPI_Datatype handle)
{
    int combiner = MPI_UNDEFINED;
#if MPI_VERSION >= 4
    MPI_Count integers, addresses, counts, types;
    MPI_Type_get_envelope_c(handle, &integers, &addresses, &counts, &types, &combiner);
#else
    int integers, addresses, types;
    MPI_Type_get_envelope(handle, &integers, &addresses, &types, &combiner);
#endif
    return combiner;
}

/* Of a contiguous or duplicated type. */
static MPI_Datatype made_from(MPI_Datatype handle)
{
    MPI_Datatype inner;
    int count;
    MPI_Aint no_address;
#if MPI_VERSION >= 4
    MPI_Count large_count;
    MPI_Type_get_contents_c(handle, 1, 0, 1, 1, &count, &no_address, &large_count, &inner);
#else
    MPI_Type_get_contents(handle, 1, 0, 1, &count, &no_address, &inner);
#endif
    return inner;
}

static type_group group_of_fortran_kind(int combiner)
{
    if (combiner == MPI_COMBINER_F90_INTEGER)
        return FORTRAN_INTEGERS;
    return combiner == MPI_COMBINER_F90_REAL ? FLOATS : combiner == MPI_COMBINER_F90_COMPLEX ? COMPLEXES : NOT_LISTED;
}

static bool is_predefined(int combiner) { return combiner == MPI_COMBINER_NAMED || group_of_fortran_kind(combiner); }

/* Size and extent cannot tell, since a type may list its bytes in any order. */
static bool repeats_a_predefined_type(MPI_Datatype handle, int combiner)
{
    if (combiner != MPI_COMBINER_CONTIGUOUS && combiner != MPI_COMBINER_DUP)
        return is_predefined(combiner);
    MPI_Datatype inner = made_from(handle);
    int inner_combiner = combiner_of(inner);
    bool repeats = repeats_a_predefined_type(inner, inner_combiner);
    if (!is_predefined(inner_combiner))
        MPI_Type_free(&inner);
    return repeats;
}

bool datatype_size(MPI_Datatype handle, int64_t *size)
{
    MPI_Count bytes;
    if (!handle || handle == MPI_DATATYPE_NULL || MPI_Type_size_x(handle, &bytes))
        return false;
    *size = bytes;
    return true;
}

bool datatype_measure(MPI_Datatype handle, datatype *type)
{
    int64_t size;
    MPI_Aint lower_bound, extent;
    if (!datatype_size(handle, &size) || MPI_Type_get_extent(handle, &lower_bound, &extent))
        return false;
    *type = (datatype){
        handle, size, extent, .true_extent = extent, .group = type_group_of(handle), .dense = size == extent};
    if (type->group != NOT_LISTED)
        return true;
    int combiner = combiner_of(handle);
    type->group = group_of_fortran_kind(combiner);
    type->dense = type->dense && size > 0 && repeats_a_predefined_type(handle, combiner);
    return MPI_Type_get_true_extent(handle, &type->true_lower_bound, &type->true_extent) == MPI_SUCCESS;
}

element_room datatype_room(int64_t count, const datatype *type)
{
    if (count == 0)
        return (element_room){0};
    int64_t stride = (count - 1) * type->extent, lowest = type->true_lower_bound + LESSER(stride, 0);
    /* Elements are aligned as they would be at an address from malloc. */
    int64_t padding = lowest & (ROOM_ALIGNMENT - 1);
    int64_t bytes = padding + llabs(stride) + GREATER(type->true_extent, type->extent);
    return (element_room){divide_up(bytes, ROOM_ALIGNMENT) * ROOM_ALIGNMENT, padding - lowest};
}

typedef struct {
    char *data;
    int count;
    MPI_Datatype type;
} typed_run;

static int send_to_self(const coll_context *context, typed_run source, typed_run target)
{
    int self = context_peer(context, context->rank), tag = context->first_tag + LOCAL_COPY_TAG;
    return MPI_Sendrecv(source.data, source.count, source.type, self, tag, target.data, target.count, target.type, self,
                        tag, context->comm, MPI_STATUS_IGNORE);
}

static int64_t most_in_a_message(const datatype *type)
{
    return GREATER(1, MAX_MESSAGE_BYTES / GREATER(type->size, 1));
}

int datatype_copy_by_mpi(const coll_context *context, const void *source, void *target, int64_t count,
                         const datatype *type)
{
    int status = MPI_SUCCESS;
    for (int64_t done = 0, most = most_in_a_message(type); done < count && !status; done += most) {
        int items = (int)LESSER(most, count - done);
        status = send_to_self(context, (typed_run){element_at(source, done, type), items, type->handle},
                              (typed_run){element_at(target, done, type), items, type->handle});
    }
    return status;
}

/* One element that is more packed bytes than an int counts. */
static MPI_Datatype huge_packed_type(int64_t bytes)
{
    MPI_Datatype parts[2] = {MPI_DATATYPE_NULL, MPI_PACKED}, whole;
    int counts[2] = {(int)(bytes / MAX_MESSAGE_BYTES), (int)(bytes % MAX_MESSAGE_BYTES)};
    MPI_Aint offsets[2] = {0, bytes - counts[1]};
    MPI_Type_contiguous(MAX_MESSAGE_BYTES, MPI_PACKED, &parts[0]);
    MPI_Type_create_struct(2, counts, offsets, parts, &whole);
    MPI_Type_commit(&whole);
    MPI_Type_free(&parts[0]);
    return whole;
}

/* A message would do, but MPICH on UCX cannot receive packed bytes as long runs of types like MPI_DOUBLE_INT. */
static int pack_run(const coll_context *context, typed_run typed, typed_run packed, bool pack)
{
    /* MPICH refuses MPI_BOTTOM here, so the type is moved to start from a real address. */
    bool is_moved = typed.data == MPI_BOTTOM;
    if (is_moved) {
        MPI_Aint address;
        MPI_Get_address(packed.data, &address);
        MPI_Type_create_hindexed(1, &typed.count, &(MPI_Aint){-address}, typed.type, &typed.type);
        MPI_Type_commit(&typed.type);
        typed = (typed_run){packed.data, 1, typed.type};
    }
    int position = 0;
    int status =
        pack ? MPI_Pack(typed.data, typed.count, typed.type, packed.data, packed.count, &position, context->comm)
             : MPI_Unpack(packed.data, packed.count, &position, typed.data, typed.count, typed.type, context->comm);
    if (is_moved)
        MPI_Type_free(&typed.type);
    return status;
}

static int convert(const coll_context *context, char *data, int64_t count, const datatype *type, char *bytes, bool pack)
{
    if (count * type->size == 0)
        return MPI_SUCCESS;
    if (type->dense)
        return datatype_copy(context, pack ? data : bytes, pack ? bytes : data, count, type);
    bool is_huge = type->size > MAX_MESSAGE_BYTES;
    MPI_Datatype packed_type = is_huge ? huge_packed_type(type->size) : MPI_PACKED;
    int status = MPI_SUCCESS;
    for (int64_t done = 0, most = most_in_a_message(type); done < count && !status; done += most) {
        int items = (int)LESSER(most, count - done);
        typed_run typed = {element_at(data, done, type), items, type->handle};
        typed_run packed = {bytes + done * type->size, is_huge ? 1 : (int)(items * type->size), packed_type};
        if (is_huge || !PACKS_BY_ITSELF)
            status = pack ? send_to_self(context, typed, packed) : send_to_self(context, packed, typed);
        else
            status = pack_run(context, typed, packed, pack);
    }
    if (is_huge)
        MPI_Type_free(&packed_type);
    return status;
}

int datatype_pack(const coll_context *context, const void *data, int64_t count, const datatype *type, void *bytes)
{
    return convert(context, (char *)data, count, type, bytes, true);
}

int datatype_unpack(const coll_context *context, const void *bytes, void *data, int64_t count, const datatype *type)
{
    return convert(context, data, count, type, (char *)bytes, false);
}
