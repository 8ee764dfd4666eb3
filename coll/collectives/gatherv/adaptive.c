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

typedef struct {
    const direct_call *call;
    transfers all;
    blob_set held;
    range own;
    range pairs[MOST_LEVELS][2];   /* the lower and the upper range; they are sent from here */
    int64_t ends[MOST_LEVELS + 1]; /* by held blob: the rank after its last */
    int arriving;                  /* receives of data that have not ended; also their label */
} merging;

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

/* Waits for a transfer to end, or gives false if none is left. Data may end while a rank waits for anything else. */
static bool next_label(merging *m, const void **label)
{
    transfer ended;
    if (!transfers_next(&m->all, &ended))
        return false;
    m->arriving -= ended.label == &m->arriving;
    *label = ended.label;
    return true;
}

/* A first rank swaps with the other range's, and tells its holder. A holder that is not first is told. */
static void learn_other_range(merging *m, int level, int first, int other)
{
    int rank = m->call->context->rank, sequence = level * MESSAGES_A_LEVEL, side = first > other;
    range *mine = &m->pairs[level][side], *theirs = &m->pairs[level][!side];
    *mine = m->own;
    if (rank == first) {
        transfer_send(&m->all, other, sequence + SWAP, mine, sizeof *mine, NULL);
        transfer_receive(&m->all, other, sequence + SWAP, theirs, sizeof *theirs, theirs);
    } else {
        transfer_receive(&m->all, first, sequence + ORDER, theirs, sizeof *theirs, theirs);
    }
    for (const void *label = NULL; label != theirs && next_label(m, &label);)
        continue;
    if (m->own.holder != rank && !transfers_failed(&m->all))
        transfer_send(&m->all, (int)m->own.holder, sequence + ORDER, theirs, sizeof *theirs, NULL);
}

static void take_range(merging *m, int level, range theirs, span ranks)
{
    coll_context *context = m->call->context;
    held_buffer room = buffer_hold(context, context_allocate_or_abort(context, theirs.bytes), theirs.bytes);
    APPEND(m->held.buffers) = room;
    m->ends[m->held.blobs.count] = ranks.end;
    blobs_add(&m->held, (coll_blob){(int)ranks.start, theirs.bytes, room.memory}, (int)ranks.start);
    transfer_receive(&m->all, (int)theirs.holder, level * MESSAGES_A_LEVEL + DATA, room.memory, theirs.bytes,
                     &m->arriving);
    m->arriving++;
}

static void give_range(merging *m, int level, int to)
{
    for (const void *label; m->arriving > 0 && next_label(m, &label);)
        continue;
    blobs_sort(&m->held);
    transfer_send(&m->all, to, level * MESSAGES_A_LEVEL + DATA, blobs_join(&m->held), m->held.bytes, NULL);
}

static void merge_level(merging *m, int level)
{
    int rank = m->call->context->rank, ranks = m->call->context->ranks, width = 1 << level;
    int first = rank - rank % width, other = first ^ width;
    bool holds = m->own.holder == rank;
    if (other >= ranks || (rank != first && !holds))
        return;
    learn_other_range(m, level, first, other);
    if (transfers_failed(&m->all))
        return;
    const range *pair = m->pairs[level], theirs = pair[other > first];
    m->own = (range){pair[0].bytes + pair[1].bytes, pair[!low_side_keeps(pair, m->call->root)].holder};
    if (m->own.holder == rank && theirs.bytes > 0)
        take_range(m, level, theirs, (span){other, LESSER((int64_t)other + width, ranks)});
    else if (holds && m->own.holder != rank && m->held.bytes > 0)
        give_range(m, level, (int)m->own.holder);
}

int gatherv_adaptive(const direct_call *call)
{
    coll_context *context = call->context;
    merging m = {call, transfers_begin(context), blobs_of_input(call)};
    m.own = (range){m.held.bytes, context->rank};
    for (int level = 0; INT64_C(1) << level < context->ranks && !transfers_failed(&m.all); level++)
        merge_level(&m, level);
    int status = transfers_end(&m.all);
    for (int i = 1; call->output.sizes && i < m.held.blobs.count && !status; i++)
        if (!scatter_range(&call->output, &m.held.blobs.at[i], m.ends[i]))
            status = context_fail(context, MPI_ERR_TRUNCATE, "ranks do not send what the root expects");
    blobs_free(&m.held);
    return status;
}
