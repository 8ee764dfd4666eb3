#include "pmpi/tolerance.h"

#include "runtime/datatype.h"

#include <limits.h>
#include <pthread.h>

/* Makes a call on this rank alone, to learn what the library thinks of its arguments. */
static bool library_accepts(library_call *library, call_arguments alone)
{
#ifdef SMPI_H /* Simulated ranks take turns on one thread, and share the handlers of MPI's own communicators. */
    (void)library, (void)alone;
    return false;
#else
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    MPI_Errhandler handler;
    alone.comm = MPI_COMM_SELF;
    alone.root = 0;
    pthread_mutex_lock(&lock);
    PMPI_Comm_get_errhandler(MPI_COMM_SELF, &handler);
    PMPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    int status = library(&alone);
    PMPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    pthread_mutex_unlock(&lock);
    PMPI_Errhandler_free(&handler);
    return status == MPI_SUCCESS;
#endif
}

static int reduce_nothing(const call_arguments *a)
{
    char input, output;
    return PMPI_Allreduce(&input, &output, 0, a->send.type, a->op, a->comm);
}

/* As when a Fortran rank has MPI_LOR on MPI_INTEGER, where a C rank has it on MPI_INT. */
static bool trust_operator(call_arguments *a)
{
    a->library_takes_operator = library_accepts(reduce_nothing, *a);
    return a->library_takes_operator;
}

static bool reduce_in_place(const program_call *call, call_arguments *a)
{
    bool has_both = !call->collective->has_root || a->root == call->on->rank;
    if (!call->collective->has_operator || !has_both || a->send.data != a->receive.data)
        return false;
    /* A reduction on one rank copies the buffer to itself. */
    if (!library_accepts(call->library, *a))
        return false;
    a->send.data = MPI_IN_PLACE;
    return true;
}

static bool give_empty_buffer_a_type(user_buffer *side)
{
    if (side->counts.width || side->count != 0 || (side->type && side->type != MPI_DATATYPE_NULL))
        return false;
    side->type = MPI_BYTE;
    return true;
}

/* The root of a gather has more room for each block than the ranks send. */
static bool leave_room_unused(const program_call *call, call_arguments *a, void **lists)
{
    const collective *c = call->collective;
    int64_t sent = call_block_bytes(call), size;
    if (c->counts != EVEN_BLOCKS || c->output.owners != ROOT_ONLY || !datatype_size(a->receive.type, &size) ||
        sent >= a->receive.count * size || sent % size != 0)
        return false;
    int64_t *displacements = NEW_ARRAY(int64_t, call->on->ranks);
    for (int rank = 0; rank < call->on->ranks; rank++)
        displacements[rank] = rank * a->receive.count;
    a->receive.count = sent / size;
    a->receive.displacements = NUMBER_LIST(displacements);
    *lists = displacements;
    return true;
}

/* In an allgatherv, a rank sends less than all expect of it. They get the rest from its receive buffer. */
static bool fill_own_block(const program_call *call, call_arguments *a)
{
    const coll_context *context = &call->on->pooled->context;
    datatype type;
    if (call->collective->counts != ALL_KNOW || !datatype_measure(a->receive.type, &type))
        return false;
    int64_t room = number_at(a->receive.counts, context->rank);
    char *own = element_at(a->receive.data, number_at(a->receive.displacements, context->rank), &type);
    int self = context_peer(context, context->rank), tag = context->first_tag + LOCAL_COPY_TAG;
    if (GREATER(room, a->send.count) > INT_MAX ||
        PMPI_Sendrecv(a->send.data, (int)a->send.count, a->send.type, self, tag, own, (int)room, type.handle, self, tag,
                      context->comm, MPI_STATUS_IGNORE))
        return false;
    a->send.data = MPI_IN_PLACE;
    return true;
}

bool tolerate(const program_call *call, int status, call_arguments *arguments, void **lists)
{
    switch (status) {
    case MPI_ERR_OP:
        if (!trust_operator(arguments))
            return false;
        reduce_in_place(call, arguments);
        return true;
    case MPI_ERR_BUFFER:
        return reduce_in_place(call, arguments);
    case MPI_ERR_TYPE: {
        if (call->collective->has_operator)
            return false;
        bool send_is_mended = give_empty_buffer_a_type(&arguments->send);
        return give_empty_buffer_a_type(&arguments->receive) || send_is_mended;
    }
    case MPI_ERR_TRUNCATE:
        return leave_room_unused(call, arguments, lists) || fill_own_block(call, arguments);
    default:
        return false;
    }
}
