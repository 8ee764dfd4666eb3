#include "runtime/buffers.h"

static int check_counts(call_buffers *b, buffer_view *view, const char *role)
{
    const user_buffer *user = &view->user;
    if ((user->counts.width && !user->counts.items) || (user->displacements.width && !user->displacements.items))
        return context_fail(b->context, MPI_ERR_ARG, "the %s counts or displacements are NULL", role);
    int listed = user->counts.width ? view->blocks : 1;
    for (int block = 0; block < listed; block++) {
        if (count_of(b, view, block) < 0)
            return context_fail(b->context, MPI_ERR_COUNT, "a %s count is negative", role);
        view->bytes += bytes_of(b, view, block);
    }
    if (listed == 1)
        view->bytes *= view->blocks;
    return MPI_SUCCESS;
}

/* A predefined type cannot be freed, so what the last call measured of it still holds. */
static bool find_type(const call_buffers *b, buffer_view *view)
{
    MPI_Datatype handle = view->user.type;
    view->type.is_out_of_reach = false;
    if (handle == view->type.handle && view->type.group != NOT_LISTED)
        return true;
    if (view == &b->output && b->input.blocks > 0 && handle == b->input.type.handle) {
        view->type = b->input.type;
        return true;
    }
    return datatype_measure(handle, &view->type);
}

static int check_view(call_buffers *b, buffer_view *view, const user_buffer *user, int blocks, const char *role)
{
    view->blocks = blocks;
    view->bytes = 0;
    view->is_staged = false;
    view->data = NULL;
    if (blocks == 0)
        return MPI_SUCCESS;
    view->user = *user;
    if (user->data == MPI_IN_PLACE)
        return context_fail(b->context, MPI_ERR_BUFFER, "the %s buffer cannot be MPI_IN_PLACE here", role);
    if (!find_type(b, view))
        return context_fail(b->context, MPI_ERR_TYPE, "the %s type is not valid", role);
    int status = check_counts(b, view, role);
    /* With addresses in the type or in the displacements, NULL is MPI_BOTTOM. */
    if (!status && !user->data && view->bytes > 0 && view->type.true_lower_bound == 0 && !user->displacements.width &&
        !is_never_written(b, view))
        return context_fail(b->context, MPI_ERR_BUFFER, "the %s buffer is NULL", role);
    return status;
}

/* The buffer that the call's counts are taken from. */
static const buffer_view *main_view(const call_buffers *b) { return b->output.blocks > 0 ? &b->output : &b->input; }

static void find_counts(call_buffers *b)
{
    const buffer_view *view = main_view(b);
    call_shape *shape = &b->shape;
    shape->unit = shape->collective->has_operator ? view->type.size : 1;
    int64_t units_in_an_element = shape->collective->has_operator ? view->type.size > 0 : view->type.size;
    if (!view->user.counts.width || !collective_size_is_known(shape->collective)) {
        shape->count = view->user.counts.width ? 0 : view->user.count * units_in_an_element;
        return;
    }
    bool even = true;
    int64_t total = 0;
    b->starts.count = 0;
    APPEND(b->starts) = 0;
    for (int rank = 0; rank < shape->ranks; rank++) {
        total += number_at(view->user.counts, rank) * units_in_an_element;
        APPEND(b->starts) = total;
        even &= total == (rank + 1) * b->starts.at[1];
    }
    shape->count = divide_up(total, shape->ranks);
    shape->starts = even ? NULL : b->starts.at;
}

static int check_reduction(call_buffers *b, const call_arguments *arguments)
{
    const buffer_view *view = main_view(b);
    for (int rank = 0; rank < b->shape.ranks && view->user.counts.width; rank++)
        if (number_at(view->user.counts, rank) < 0)
            return context_fail(b->context, MPI_ERR_COUNT, "a count is negative");
    if (!operator_takes(arguments->op, view->type.group, &b->shape.commutative) && !arguments->library_takes_operator)
        return context_fail(b->context, MPI_ERR_OP, "the operator does not reduce this type");
    b->shape.commutative &= !arguments->keeps_order;
    if (b->input.bytes > 0 && b->output.bytes > 0 && b->input.user.data == b->output.user.data &&
        !is_never_written(b, &b->output))
        return context_fail(b->context, MPI_ERR_BUFFER, "the send buffer is the receive buffer; use MPI_IN_PLACE");
    return MPI_SUCCESS;
}

/* Where the ranks do not all know the counts, libraries let a block be shorter than its room. */
static int check_own_block(const call_buffers *b)
{
    if (b->input.blocks == 0 || b->output.blocks == 0)
        return MPI_SUCCESS;
    int64_t sent = bytes_of(b, &b->input, own_block(b, &b->input)),
            room = bytes_of(b, &b->output, own_block(b, &b->output));
    if (sent == room || (sent < room && !collective_size_is_known(b->shape.collective)))
        return MPI_SUCCESS;
    return context_fail(b->context, MPI_ERR_TRUNCATE, "rank %d sends and receives blocks of different lengths",
                        b->context->rank);
}

static bool asks_for_in_place(const collective *c, const call_arguments *arguments)
{
    return c->in_place != NEVER_IN_PLACE &&
           (c->in_place == INPUT_IN_OUTPUT ? arguments->send : arguments->receive).data == MPI_IN_PLACE;
}

int buffers_check(call_buffers *b, coll_context *context, const choice *chosen, const call_arguments *arguments)
{
    const collective *c = chosen->collective;
    b->is_plain = false;
    int rank = context->rank, root = c->has_root ? arguments->root : 0;
    if (root < 0 || root >= context->ranks)
        return context_fail(context, MPI_ERR_ROOT, "root %d is not among the %d ranks", root, context->ranks);
    b->context = context;
    call_shape *shape = &b->shape;
    *shape = (call_shape){c, context->ranks, .count = 1, .root = root, .commutative = true};
    shape->in_place = asks_for_in_place(c, arguments);
    shape->in_place = call_is_in_place(shape, rank);

    bool has_data = c->counts != NO_DATA, input_is_apart = !shape->in_place || c->in_place != INPUT_IN_OUTPUT;
    int status = check_view(b, &b->input, &arguments->send,
                            has_data && input_is_apart ? call_input_blocks(shape, rank) : 0, "send");
    if (!status)
        status =
            check_view(b, &b->output, &arguments->receive, has_data ? call_output_blocks(shape, rank) : 0, "receive");
    if (status || !has_data)
        return status;
    status = c->has_operator ? check_reduction(b, arguments) : check_own_block(b);
    if (status)
        return status;
    find_counts(b);
    return MPI_SUCCESS;
}

static bool is_plain(const buffer_view *view)
{
    return view->blocks == 0 || (view->type.group != NOT_LISTED && view->type.dense && view->type.size > 0 &&
                                 !view->is_staged && !view->user.counts.width && !view->user.displacements.width);
}

static bool asks_for_care(const call_arguments *a)
{
    return a->keeps_order || a->library_takes_operator || a->only_mpi_reaches_data;
}

void buffers_note_if_plain(call_buffers *b, const call_arguments *arguments)
{
    const collective *c = b->shape.collective;
    b->op = arguments->op;
    b->is_plain = !collective_is_uneven(c) && is_plain(&b->input) && is_plain(&b->output) &&
                  !asks_for_care(arguments) && !(c->has_operator && operator_is_users(b->op));
}

static inline bool renew_view(buffer_view *view, const user_buffer *user)
{
    if (view->blocks == 0)
        return true;
    if (user->type != view->type.handle || user->count <= 0 || !user->data || user->data == MPI_IN_PLACE ||
        user->counts.width || user->displacements.width)
        return false;
    view->user.data = user->data;
    view->user.count = user->count;
    view->bytes = user->count * view->type.size * view->blocks;
    return true;
}

/* Whether their blocks have one length, and they do not overlap. */
static bool fit_together(const buffer_view *input, const buffer_view *output)
{
    uintptr_t in = (uintptr_t)input->user.data, out = (uintptr_t)output->user.data;
    return input->user.count * input->type.size == output->user.count * output->type.size &&
           (in + input->bytes <= out || out + output->bytes <= in);
}

bool buffers_renew(call_buffers *b, const collective *c, const call_arguments *arguments)
{
    call_shape *shape = &b->shape;
    if (!b->is_plain || c != shape->collective || arguments->op != b->op || asks_for_care(arguments))
        return false;
    int rank = b->context->rank, root = c->has_root ? arguments->root : 0;
    if (root < 0 || root >= shape->ranks || (root == rank) != (shape->root == rank))
        return false;
    if ((shape->in_place && !asks_for_in_place(c, arguments)) || !renew_view(&b->input, &arguments->send) ||
        !renew_view(&b->output, &arguments->receive))
        return false;
    if (b->input.blocks > 0 && b->output.blocks > 0 && !fit_together(&b->input, &b->output))
        return false;
    shape->root = root;
    if (c->counts != NO_DATA)
        find_counts(b);
    return true;
}

datatype buffers_unit(const call_buffers *b)
{
    const collective *c = b->shape.collective;
    if (c->counts == NO_DATA)
        return (datatype){MPI_BYTE};
    return c->has_operator ? main_view(b)->type : BYTE_DATATYPE;
}

void buffers_free(call_buffers *b)
{
    free(b->input.map.at);
    free(b->output.map.at);
    free(b->starts.at);
}
