#include "runtime/staging.h"

#include <string.h>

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

/* The addresses of a dense buffer's blocks, from the lowest to the highest. */
static span addresses_of(const call_buffers *b, const buffer_view *view)
{
    int64_t start = (int64_t)(uintptr_t)view->user.data;
    if (!view->user.displacements.width)
        return (span){start, start + view->bytes};
    span all = {INT64_MAX, INT64_MIN};
    for (int block = 0; block < view->blocks; block++) {
        int64_t first = start + number_at(view->user.displacements, block) * view->type.size;
        if (count_of(b, view, block) > 0)
            all = (span){LESSER(all.start, first), GREATER(all.end, first + bytes_of(b, view, block))};
    }
    return all;
}

/* Many programs pass a part of the receive buffer in place of MPI_IN_PLACE, and libraries let them. */
static bool input_overlaps_output(const call_buffers *b)
{
    if (b->input.bytes == 0 || b->output.bytes == 0 || b->input.is_staged || b->output.is_staged)
        return false;
    span input = addresses_of(b, &b->input), output = addresses_of(b, &b->output);
    return input.start < output.end && output.start < input.end;
}

void buffers_choose_staging(call_buffers *b, bool is_direct, bool only_mpi_reaches_data)
{
    bool reduces = b->shape.collective->has_operator;
    if (reduces && !only_mpi_reaches_data)
        return;
    buffer_view *views[] = {&b->input, &b->output};
    for (int i = 0; i < COUNT_OF(views); i++) {
        buffer_view *view = views[i];
        view->type.is_out_of_reach = only_mpi_reaches_data;
        bool is_usable = view->type.dense && !only_mpi_reaches_data && (is_direct || blocks_follow_each_other(b, view));
        view->is_staged = reduces ? view->blocks > 0 && !is_never_written(b, view) : view->bytes > 0 && !is_usable;
    }
    b->input.is_staged |= input_overlaps_output(b);
    /* A direct function may overwrite a block before it has sent it, so it gets a copy. */
    if (is_direct && b->shape.in_place && b->shape.collective->input.block_per_rank && b->input.blocks == 0) {
        b->shape.in_place = false;
        b->input =
            (buffer_view){b->output.user, b->output.type, b->output.blocks, b->output.bytes, true, .map = b->input.map};
    }
}

/* In a reduction, the units that a buffer holds at the start or at the end. */
static int64_t units_at_start(const call_buffers *b, const buffer_view *view)
{
    return view == &b->input || b->shape.in_place ? call_input_length(&b->shape, b->context->rank) : 0;
}

static int64_t units_at_end(const call_buffers *b) { return call_output_length(&b->shape, b->context->rank); }

static element_room staged_room(const call_buffers *b, const buffer_view *view)
{
    if (!view->is_staged || !b->shape.collective->has_operator)
        return (element_room){view->is_staged ? view->bytes : 0};
    return datatype_room(GREATER(units_at_start(b, view), units_at_end(b)), &view->type);
}

size_t buffers_staging_bytes(const call_buffers *b)
{
    if (b->is_plain)
        return 0;
    return staged_room(b, &b->input).bytes + staged_room(b, &b->output).bytes;
}

/* Moves some blocks between the user's buffer and the staged one. */
static int convert_blocks(const call_buffers *b, const buffer_view *view, span wanted, bool pack)
{
    const user_buffer *user = &view->user;
    int status = MPI_SUCCESS;
    for (int64_t block = 0, before = 0; block < wanted.end && !status;) {
        int64_t together =
            user->counts.width || user->displacements.width || block != wanted.start ? 1 : span_length(wanted);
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

static void place_view(const call_buffers *b, buffer_view *view, char *staging)
{
    if (view->is_staged)
        view->data = (char *)((uintptr_t)staging + staged_room(b, view).first_element);
    else if (view->blocks > 0)
        view->data = (char *)view->user.data;
}

int buffers_load(call_buffers *b, char *staging)
{
    buffer_view *input = &b->input, *output = &b->output;
    place_view(b, input, staging);
    place_view(b, output, staging + staged_room(b, input).bytes);
    if (b->shape.collective->has_operator) {
        const buffer_view *view = b->shape.in_place ? output : input;
        return view->is_staged
                   ? datatype_copy(b->context, view->user.data, view->data, units_at_start(b, view), &view->type)
                   : MPI_SUCCESS;
    }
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
    const buffer_view *output = &b->output;
    if (!output->is_staged)
        return MPI_SUCCESS;
    if (b->shape.collective->has_operator)
        return datatype_copy(b->context, output->data, (void *)output->user.data, units_at_end(b), &output->type);
    return convert_blocks(b, output, (span){0, output->blocks}, false);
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
