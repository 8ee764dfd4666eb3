/* Size-adaptive: adjacent ranges of ranks merge level by level, and the lighter one sends, unless it has the root.
 *
 * A range's first rank knows its bytes and who holds them. It swaps that with the other range's first rank, and
 * tells its own holder.
 *
 * Cost:  3⌈lg p⌉ α + Nβ.
 * Paper: Träff, arXiv 1702.05967. */
#include "collectives/gatherv/algorithms.h"
#include "patterns/direct/blobs.h"
#include "runtime/transfer.h"

#include <string.h>

typedef struct {
    int64_t bytes, holder;
} range;

enum { SWAP, ORDER, DATA, MESSAGES_A_LEVEL, MOST_LEVELS = 32 };

static bool low_side_keeps(const range *pair, int root)
{
    return pair[0].holder == root || (pair[1].holder != root && pair[0].bytes >= pair[1].bytes);
}

/* Ranges arrive whole and in rank order, so the root cuts them by its own counts. */
static bool scatter_range(const block_map *blocks, const coll_blob *piece, int64_t end)
{
    int64_t done = 0;
    for (int rank = piece->rank; rank < end; done += blocks->sizes[rank++]) {
        if (done + blocks->sizes[rank] > piece->size)
            return false;
        if (blocks->sizes[rank] > 0)
            memcpy(block_at(blocks, rank), (char *)piece->data + done, blocks->sizes[rank]);
    }
    return done == piece->size;
}

/* Data may end while a rank waits for an order, so `arriving` is kept up here. */
static void await_label(transfers *all, const void *label, int *arriving)
{
    for (transfer ended; (label != arriving || *arriving > 0) && transfers_next(all, &ended);) {
        *arriving -= ended.label == arriving;
        if (label != arriving && ended.label == label)
            return;
    }
}

int gatherv_adaptive(const direct_call *call)
{
    coll_context *context = call->context;
    int rank = context->rank, arriving = 0;
    int64_t ends[MOST_LEVELS + 1] = {0};
    blob_set held = blobs_of_input(call);
    range own = {held.bytes, rank}, pairs[MOST_LEVELS][2];
    transfers all = transfers_begin(context);
    for (int64_t width = 1, level = 0; width < context->ranks && !transfers_failed(&all); width *= 2, level++) {
        int first = (int)(rank - rank % width), other = first ^ (int)width, side = first > other;
        int sequence = (int)level * MESSAGES_A_LEVEL;
        bool holds = own.holder == rank;
        range *pair = pairs[level];
        if (other >= context->ranks || (rank != first && !holds))
            continue;
        pair[side] = own;
        if (rank == first)
            transfer_send(&all, other, sequence + SWAP, &pair[side], sizeof own, NULL);
        transfer_receive(&all, rank == first ? other : first, sequence + (rank == first ? SWAP : ORDER), &pair[!side],
                         sizeof own, pair);
        await_label(&all, pair, &arriving);
        if (transfers_failed(&all))
            break;
        if (!holds)
            transfer_send(&all, (int)own.holder, sequence + ORDER, &pair[!side], sizeof own, NULL);
        own = (range){pair[0].bytes + pair[1].bytes, pair[!low_side_keeps(pair, call->root)].holder};
        int64_t bytes = pair[!side].bytes;
        if (own.holder == rank && bytes > 0) {
            held_buffer room = APPEND(held.buffers) =
                buffer_hold(context, context_allocate_or_abort(context, bytes), bytes);
            ends[held.blobs.count] = LESSER(other + width, context->ranks);
            blobs_add(&held, (coll_blob){other, bytes, room.memory}, other);
            transfer_receive(&all, (int)pair[!side].holder, sequence + DATA, room.memory, bytes, &arriving);
            arriving++;
        } else if (holds && own.holder != rank && held.bytes > 0) {
            await_label(&all, &arriving, &arriving);
            blobs_sort(&held);
            transfer_send(&all, (int)own.holder, sequence + DATA, blobs_join(&held), held.bytes, NULL);
        }
    }
    int status = transfers_end(&all);
    for (int i = 1; call->output.sizes && i < held.blobs.count && !status; i++)
        if (!scatter_range(&call->output, &held.blobs.at[i], ends[i]))
            status = context_fail(context, MPI_ERR_TRUNCATE, "ranks do not send what the root expects");
    blobs_free(&held);
    return status;
}
