#include "schedule/collective.h"

#include <string.h>

static int blocks_in(const call_shape *call, buffer_form form, int rank)
{
    bool owns = form.owners == EVERY_RANK || (form.owners == ROOT_ONLY) == (rank == call->root);
    if (!owns)
        return 0;
    return form.block_per_rank ? call->ranks : 1;
}

bool call_has_shape(const call_shape *a, const call_shape *b)
{
    if (a->count != b->count || a->unit != b->unit || a->root != b->root || a->commutative != b->commutative ||
        a->in_place != b->in_place || a->fitted_bytes != b->fitted_bytes)
        return false;
    if (!a->starts || !b->starts)
        return a->starts == b->starts;
    return memcmp(a->starts, b->starts, (a->ranks + 1) * sizeof *a->starts) == 0;
}

bool call_is_in_place(const call_shape *call, int rank)
{
    const collective *c = call->collective;
    return call->in_place && blocks_in(call, c->input, rank) > 0 && blocks_in(call, c->output, rank) > 0;
}

int call_input_blocks(const call_shape *call, int rank) { return blocks_in(call, call->collective->input, rank); }

int call_output_blocks(const call_shape *call, int rank)
{
    bool stays = call->collective->in_place == OUTPUT_IN_INPUT && call_is_in_place(call, rank);
    return stays ? 0 : blocks_in(call, call->collective->output, rank);
}

span call_input_block(const call_shape *call, int rank, int block)
{
    const collective *c = call->collective;
    if (!call->starts)
        return (span){block * call->count, (block + 1) * call->count};
    int64_t first = rank;
    if (c->input.block_per_rank)
        first = c->counts == PAIRS_KNOW ? (int64_t)rank * call->ranks : 0;
    const int64_t *starts = call->starts + first;
    return (span){starts[block] - starts[0], starts[block + 1] - starts[0]};
}

int64_t call_input_length(const call_shape *call, int rank)
{
    int blocks = call_input_blocks(call, rank);
    return blocks > 0 ? call_input_block(call, rank, blocks - 1).end : 0;
}

int64_t call_output_length(const call_shape *call, int rank)
{
    if (!call->starts)
        return call_output_blocks(call, rank) * call->count;
    holding h = {0};
    while (call_next_holding(call, rank, &h))
        continue;
    return h.in_output.end;
}

bool call_input_lies_in_output(const call_shape *call, int rank, int64_t *offset)
{
    const collective *c = call->collective;
    *offset = 0;
    if (c->in_place != INPUT_IN_OUTPUT || !call_is_in_place(call, rank))
        return false;
    if (c->output.block_per_rank && !c->input.block_per_rank)
        *offset = call->starts ? call->starts[rank] : rank * call->count;
    return true;
}

bool call_next_holding(const call_shape *call, int rank, holding *h)
{
    if (h->blocks_done >= call_output_blocks(call, rank))
        return false;
    block_origin from = call->collective->origin_of(call, rank, h->blocks_done++);
    span source = call_input_block(call, from.first_rank, from.block);
    h->in_output = (span){h->in_output.end, h->in_output.end + span_length(source)};
    h->first_rank = from.first_rank;
    h->ranks = from.ranks;
    h->in_input = source.start;
    return true;
}
