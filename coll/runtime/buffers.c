#include "runtime/buffers.h"

#include <string.h>

static int64_t count_of(const call_buffers *b, const buffer_view *view, int block)
{
    const user_buffer *user = &view->user;
    return user->counts.width ? number_at(user->counts, view->blocks == 1 ? b->context->rank : block) : user->count;
}

static int64_t bytes_of(const call_buffers *b, const buffer_view *view, int block)
{
    return count_of(b, view, block) * view->type.size;
}

/* The index of the block that goes from this rank to itself. */
static int own_block(const call_buffers *b, const buffer_view *view) { return view->blocks > 1 ? b->context->rank : 0; }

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
    if (view == &b->output && b->input.blocks > 0 && user->type == b->input.type.handle)
        view->type = b->input.type;
    else if (!datatype_measure(user->type, &view->type))
        return context_fail(b->context, MPI_ERR_TYPE, "the %s type is not valid", role);
    int status = check_counts(b, view, role);
    /* With addresses in the type or in the displacements, NULL is MPI_BOTTOM. */
    if (!status && !user->data && view->bytes > 0 && view->type.true_lower_bound == 0 && !user->displacements.width)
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

static int check_reduction(call_buffers *b, MPI_Op op)
{
    const buffer_view *view = main_view(b);
    for (int rank = 0; rank < b->shape.ranks && view->user.counts.width; rank++)
        if (number_at(view->user.counts, rank) < 0)
            return context_fail(b->context, MPI_ERR_COUNT, "a count is negative");
    if (!operator_takes(op, view->type.group, &b->shape.commutative))
        return context_fail(b->context, MPI_ERR_OP, "the operator does not reduce this type");
    if (b->input.bytes > 0 && b->output.bytes > 0 && b->input.user.data == b->output.user.data)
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

static bool blocks_follow_each_other(const call_buffers *b, const buffer_view *view)
{
    int64_t next = 0;
    for (int block = 0; block < view->blocks && view->user.displacements.width; block++) {
        if (count_of(b, view, block) > 0 && number_at(view->user.displacements, block) != next)
            return false;
        next += count_of(b, view, block);
    }
    return true;
}

static void choose_staging(call_buffers *b, bool is_direct)
{
    buffer_view *views[] = {&b->input, &b->output};
    for (int i = 0; i < COUNT_OF(views); i++)
        views[i]->is_staged =
            views[i]->bytes > 0 && (!views[i]->type.dense || (!is_direct && !blocks_follow_each_other(b, views[i])));
    /* A direct function may overwrite a block before it has sent it, so it gets a copy. */
    if (is_direct && b->shape.in_place && b->shape.collective->input.block_per_rank && b->input.blocks == 0) {
        b->shape.in_place = false;
        b->input =
            (buffer_view){b->output.user, b->output.type, b->output.blocks, b->output.bytes, true, .map = b->input.map};
    }
}

int buffers_check(call_buffers *b, coll_context *context, const choice *chosen, const call_arguments *arguments)
{
    const collective *c = chosen->collective;
    int rank = context->rank, root = c->has_root ? arguments->root : 0;
    if (root < 0 || root >= context->ranks)
        return context_fail(context, MPI_ERR_ROOT, "root %d is not among the %d ranks", root, context->ranks);
    b->context = context;
    call_shape *shape = &b->shape;
    *shape = (call_shape){c, context->ranks, .count = 1, .root = root, .commutative = true};
    shape->in_place = c->in_place != NEVER_IN_PLACE &&
                      (c->in_place == INPUT_IN_OUTPUT ? arguments->send : arguments->receive).data == MPI_IN_PLACE;
    shape->in_place = call_is_in_place(shape, rank);

    bool has_data = c->counts != NO_DATA, input_is_apart = !shape->in_place || c->in_place != INPUT_IN_OUTPUT;
    int status = check_view(b, &b->input, &arguments->send,
                            has_data && input_is_apart ? call_input_blocks(shape, rank) : 0, "send");
    if (!status)
        status =
            check_view(b, &b->output, &arguments->receive, has_data ? call_output_blocks(shape, rank) : 0, "receive");
    if (status || !has_data)
        return status;
    status = c->has_operator ? check_reduction(b, arguments->op) : check_own_block(b);
    if (status)
        return status;
    find_counts(b);
    if (!c->has_operator)
        choose_staging(b, chosen->algorithm->direct);
    return MPI_SUCCESS;
}

datatype buffers_unit(const call_buffers *b)
{
    const collective *c = b->shape.collective;
    if (c->counts == NO_DATA)
        return (datatype){MPI_BYTE};
    return c->has_operator ? main_view(b)->type : BYTE_DATATYPE;
}

static size_t staged_bytes(const buffer_view *view) { return view->is_staged ? view->bytes : 0; }

size_t buffers_staging_bytes(const call_buffers *b) { return staged_bytes(&b->input) + staged_bytes(&b->output); }

/* Moves some blocks between the user's buffer and the staged one. */
static int convert_blocks(const call_buffers *b, const buffer_view *view, span wanted, bool pack)
{
    const user_buffer *user = &view->user;
    int status = MPI_SUCCESS;
    for (int64_t block = 0, before = 0; block < wanted.end && !status;) {
        int64_t together = user->counts.width || block != wanted.start ? 1 : span_length(wanted);
        int64_t count = together * count_of(b, view, block);
        char *typed = element_at(user->data, user->displacements.width ? number_at(user->displacements, block) : before,
                                 &view->type);
        char *packed = view->data + before * view->type.size;
        if (block >= wanted.start)
            status = pack ? datatype_pack(b->context, typed, count, &view->type, packed)
                          : datatype_unpack(b->context, packed, typed, count, &view->type);
        before += count;
        block += together;
    }
    return status;
}

int buffers_load(call_buffers *b, char *staging)
{
    buffer_view *input = &b->input, *output = &b->output;
    if (input->blocks > 0)
        input->data = input->is_staged ? staging : (char *)input->user.data;
    if (output->blocks > 0)
        output->data = output->is_staged ? staging + staged_bytes(input) : (char *)output->user.data;
    if (input->is_staged)
        return convert_blocks(b, input, (span){0, input->blocks}, true);
    if (!output->is_staged || !b->shape.in_place)
        return MPI_SUCCESS;
    int own = own_block(b, output);
    bool all_are_input = b->shape.collective->input.block_per_rank;
    return convert_blocks(b, output, all_are_input ? (span){0, output->blocks} : (span){own, own + 1}, true);
}

int buffers_unload(const call_buffers *b)
{
    return b->output.is_staged ? convert_blocks(b, &b->output, (span){0, b->output.blocks}, false) : MPI_SUCCESS;
}

static block_map map_blocks(const call_buffers *b, buffer_view *view)
{
    if (view->blocks == 0)
        return (block_map){0};
    for (view->map.count = 0; view->map.count < 2 * view->blocks;)
        APPEND(view->map) = 0;
    block_map map = {view->data == MPI_BOTTOM ? NULL : view->data, view->map.at, view->map.at + view->blocks};
    bool is_displaced = view->user.displacements.width && !view->is_staged;
    for (int64_t block = 0, before = 0; block < view->blocks; before += map.sizes[block++]) {
        map.sizes[block] = bytes_of(b, view, block);
        map.offsets[block] = is_displaced ? number_at(view->user.displacements, block) * view->type.size : before;
    }
    return map;
}

direct_call buffers_for_direct(call_buffers *b, const choice *chosen)
{
    direct_call call = {b->context, chosen, b->shape.root, map_blocks(b, &b->input), map_blocks(b, &b->output)};
    int from = own_block(b, &b->input), to = own_block(b, &b->output);
    if (call.input.sizes && call.output.sizes && call.input.sizes[from] > 0)
        memcpy(block_at(&call.output, to), block_at(&call.input, from), call.input.sizes[from]);
    return call;
}

void buffers_free(call_buffers *b)
{
    free(b->input.map.at);
    free(b->output.map.at);
    free(b->starts.at);
}
