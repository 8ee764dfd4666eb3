#include "pmpi/call.h"

#include "runtime/datatype.h"

/* A side whose arguments MPI does not ignore on this rank. */
static const user_buffer *telling_side(const program_call *call)
{
    const collective *c = call->collective;
    const user_buffer *send = &call->arguments->send, *receive = &call->arguments->receive;
    if (c->counts == ALL_KNOW)
        return receive;
    if (c->in_place == OUTPUT_IN_INPUT)
        return receive->data == MPI_IN_PLACE ? send : receive;
    return send->data == MPI_IN_PLACE ? receive : send;
}

ON_EVERY_CALL int64_t call_block_bytes(const program_call *call)
{
    const collective *c = call->collective;
    if (c->counts == NO_DATA)
        return 0;
    const user_buffer *side = telling_side(call);
    bool is_listed = side->counts.width > 0;
    if (is_listed && (!side->counts.items || (c->has_root && call->arguments->root != call->on->rank)))
        return UNKNOWN_BYTES;
    int64_t elements = is_listed ? 0 : side->count, size;
    for (int rank = 0; is_listed && rank < call->on->ranks; rank++)
        elements += number_at(side->counts, rank);
    if (elements == 0)
        return 0;
    if (elements < 0 || !datatype_size(side->type, &size))
        return UNKNOWN_BYTES;
    return is_listed ? divide_up(elements * size, call->on->ranks) : elements * size;
}
