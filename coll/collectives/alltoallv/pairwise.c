/* The turns of patterns/routes/pairwise.h, without the blocks that are left out. Every rank takes its turns in order,
 * so the earliest that is unfinished anywhere is posted at both ends. */
#include "patterns/routes/pairwise.h"
#include "collectives/alltoallv/algorithms.h"
#include "patterns/direct/straight.h"

int alltoallv_straight(const direct_call *call, int64_t least)
{
    coll_context *context = call->context;
    pairing peers = pairing_of(context->layout, call->chosen, context->rank);
    int64_t most_open = 2 * choice_value(call->chosen, "window", 1);
    transfers all = transfers_begin(context);
    for (int turn = 1; turn < context->ranks && !transfers_failed(&all); turn++) {
        int from = pairing_sender(&peers, turn), to = pairing_receiver(&peers, turn);
        if (call->output.sizes[from] >= least)
            transfer_receive(&all, from, STRAIGHT_SEQUENCE, block_at(&call->output, from), call->output.sizes[from],
                             NULL);
        if (call->input.sizes[to] >= least)
            transfer_send(&all, to, STRAIGHT_SEQUENCE, block_at(&call->input, to), call->input.sizes[to], NULL);
        for (transfer ended; all.open.count >= most_open && transfers_next(&all, &ended);)
            continue;
    }
    return transfers_end(&all);
}

int alltoallv_pairwise(const direct_call *call) { return alltoallv_straight(call, 1); }
