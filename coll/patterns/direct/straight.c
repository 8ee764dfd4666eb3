#include "patterns/direct/straight.h"

static void post_block(transfers *all, bool sends, int peer, const block_map *blocks, int index, int64_t least)
{
    if (blocks->sizes[index] < least)
        return;
    if (sends)
        transfer_send(all, peer, STRAIGHT_SEQUENCE, block_at(blocks, index), blocks->sizes[index], NULL);
    else
        transfer_receive(all, peer, STRAIGHT_SEQUENCE, block_at(blocks, index), blocks->sizes[index], NULL);
}

void post_rooted_blocks(transfers *all, const direct_call *call, int64_t least)
{
    bool is_root = call->context->rank == call->root, root_sends = call->chosen->collective->input.owners == ROOT_ONLY;
    bool sends = is_root == root_sends;
    const block_map *blocks = sends ? &call->input : &call->output;
    if (!is_root)
        post_block(all, sends, call->root, blocks, 0, least);
    for (int rank = 0; is_root && rank < call->context->ranks; rank++)
        if (rank != call->root)
            post_block(all, sends, rank, blocks, rank, least);
}

int move_rooted_blocks(const direct_call *call)
{
    transfers all = transfers_begin(call->context);
    post_rooted_blocks(&all, call, 1);
    return transfers_end(&all);
}
