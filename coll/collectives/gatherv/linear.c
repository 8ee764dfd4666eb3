/* Linear: every rank that has data sends it to the root.
 *
 * Cost: α + Nβ for N bytes in all, and the root's overhead for p-1 messages. */
#include "collectives/gatherv/algorithms.h"
#include "runtime/transfer.h"

int gatherv_linear(coll_context *context, const choice *chosen, void *arguments)
{
    (void)chosen;
    const gatherv_call *call = arguments;
    const block_map *blocks = call->blocks;
    transfers all = transfers_begin(context);
    if (!blocks && call->bytes > 0)
        transfer_send(&all, call->root, 0, call->data, call->bytes, NULL);
    for (int rank = 0; blocks && rank < context->ranks; rank++)
        if (rank != call->root && blocks->sizes[rank] > 0)
            transfer_receive(&all, rank, 0, blocks->base + blocks->offsets[rank], blocks->sizes[rank], NULL);
    return transfers_end(&all);
}
