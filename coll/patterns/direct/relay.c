/* Moves blobs of unknown sizes up a tree, in packets that describe themselves.
 *
 * A packet's head lists ranks and sizes. The receiver has room ready for it, by a rule that both ends know, so nobody
 * probes or asks. If the blobs fit in that room they travel in the head; if not, a body of known length follows. */
#include "patterns/direct/relay.h"

#include "runtime/transfer.h"

#include <string.h>

enum { HEADER_BYTES = 16, ENTRY_BYTES = 16 };              /* the most that a head's count, and one entry, can take */
enum { ROOM_FOR_ALL = 4 << 20, ROOM_FOR_ONE = 256 << 10 }; /* for the heads of a rank's children */
enum { DIRECT_SEQUENCE = 0, NO_RANK = -1 };

typedef enum { HEAD, BODY, STRAIGHT, OUTGOING } packet_part;

typedef struct {
    packet_part part;
    branch from; /* `ranks` counts those still to come */
    int64_t room;
    int sequence;
    unsigned char *head;
    coll_blob *blobs;
    int count;
    blob_set kept; /* the buffers of an outgoing body */
} packet;

typedef struct {
    coll_context *context;
    tree_view view;
    relay_plan plan;
    blob_set *held;
    transfers all;
    int missing;   /* blobs of the subtree that have yet to come */
    int sequence;  /* of the last message to the parent */
    int truncated; /* a rank whose blob was longer than its room, or NO_RANK */
} relay;

/* A number goes in digits of seven bits, the lowest first. */
enum { DIGIT_BITS = 7, MORE_FOLLOW = 1 << DIGIT_BITS };

static unsigned char *put_number(unsigned char *at, uint64_t number)
{
    for (; number >= MORE_FOLLOW; number >>= DIGIT_BITS)
        *at++ = (unsigned char)(number | MORE_FOLLOW);
    *at++ = (unsigned char)number;
    return at;
}

static int64_t take_number(const unsigned char **at)
{
    uint64_t number = 0;
    for (int shift = 0;; shift += DIGIT_BITS) {
        number |= (uint64_t)(**at % MORE_FOLLOW) << shift;
        if (*(*at)++ < MORE_FOLLOW)
            return (int64_t)number;
    }
}

static int64_t room_for(const relay *r, branch child, int parent_ranks)
{
    const int *host = r->context->layout->host;
    bool avoids_limit = r->context->layout->one_local_receive && host[child.rank] == host[child.parent];
    int64_t most = avoids_limit ? SMALL_MESSAGE_BYTES : ROOM_FOR_ONE;
    int64_t share = (int64_t)ROOM_FOR_ALL * child.ranks / parent_ranks;
    return GREATER(LESSER(share, most), HEADER_BYTES + (int64_t)ENTRY_BYTES * child.ranks);
}

static bool goes_straight(const relay *r, int64_t size) { return r->plan.direct > 0 && size >= r->plan.direct; }

static packet *packet_new(packet value) { return memcpy(NEW_ARRAY(packet, 1), &value, sizeof value); }

static void packet_free(packet *p)
{
    blobs_free(&p->kept);
    free(p->head);
    free(p->blobs);
    free(p);
}

/* An entry is twice a blob's size, plus one if a rank follows. Without it, the blob is that of the next rank. */
static unsigned char *put_entries(unsigned char *at, const blob_set *held)
{
    at = put_number(at, held->blobs.count);
    for (int i = 0, expected = held->context->rank; i < held->blobs.count; i++) {
        const coll_blob *blob = &held->blobs.at[i];
        bool jumps = blob->rank != expected;
        at = put_number(at, 2 * (uint64_t)blob->size + jumps);
        if (jumps)
            at = put_number(at, blob->rank);
        expected = blob->rank + 1;
    }
    return at;
}

static void forward(relay *r)
{
    blob_set *held = r->held;
    int parent = r->view.self.parent;
    int64_t room = room_for(r, r->view.self, r->view.parent_ranks);
    packet *head = packet_new((packet){.part = OUTGOING});
    head->head =
        NEW_ARRAY(unsigned char, HEADER_BYTES + (int64_t)ENTRY_BYTES * held->blobs.count + LESSER(held->bytes, room));
    unsigned char *end = put_entries(head->head, held);
    bool fits = end - head->head + held->bytes <= room;
    if (fits)
        blobs_move(held, (char *)end);
    transfer_send(&r->all, parent, ++r->sequence, head->head, end - head->head + (fits ? held->bytes : 0), head);
    if (!fits) {
        char *data = blobs_join(held);
        packet *body =
            packet_new((packet){.part = OUTGOING, .kept = {.context = r->context, .buffers = held->buffers}});
        memset(&held->buffers, 0, sizeof held->buffers);
        transfer_send(&r->all, parent, ++r->sequence, data, held->bytes, body);
    }
    blobs_empty(held);
}

static void expect_head(relay *r, branch from, int64_t room, int sequence)
{
    packet *p = packet_new((packet){HEAD, from, room, sequence, .head = allocate_uninitialised(room)});
    transfer_receive(&r->all, from.rank, sequence, p->head, room, p);
}

static char *hold(relay *r, int64_t bytes)
{
    return buffer_hold(r->context, context_allocate_or_abort(r->context, bytes), bytes).memory;
}

static void expect_straight(relay *r, int rank, int64_t size, char *home)
{
    packet *p = packet_new((packet){.part = STRAIGHT, .from = {rank, .step = r->view.self.step + 1}});
    transfer_receive(&r->all, rank, DIRECT_SEQUENCE, home ? home : hold(r, size), size, p);
}

static void take_blobs(relay *r, const packet *p, char *data, int64_t bytes)
{
    const block_map *blocks = r->plan.blocks;
    char *next = data;
    for (int i = 0; i < p->count; i++) {
        coll_blob blob = p->blobs[i];
        if (!goes_straight(r, blob.size)) {
            blob.data = next;
            next += blob.size;
        }
        if (blocks && blob.size > blocks->sizes[blob.rank])
            r->truncated = blob.rank;
        else if (blocks && blob.data && blob.size > 0)
            memcpy(block_at(blocks, blob.rank), blob.data, blob.size);
        else if (!blocks && !blob.data && r->view.self.parent == NO_PARENT)
            expect_straight(r, blob.rank, blob.size, NULL);
        else if (!blocks)
            blobs_add(r->held, blob, p->from.rank);
    }
    if (blocks)
        buffer_drop(r->context, (held_buffer){data, bytes});
    else
        APPEND(r->held->buffers) = (held_buffer){data, bytes};
    r->missing -= p->count;
    context_report_step(r->context, p->from.step, p->from.rank, bytes);
}

/* False while the packet still waits for its body. */
static bool take_head(relay *r, packet *p)
{
    const unsigned char *at = p->head;
    p->count = (int)take_number(&at);
    p->blobs = NEW_ARRAY(coll_blob, p->count);
    int64_t bytes = 0;
    for (int i = 0, rank = p->from.rank - 1; i < p->count; i++) {
        int64_t entry = take_number(&at);
        rank = entry % 2 ? (int)take_number(&at) : rank + 1;
        p->blobs[i] = (coll_blob){rank, entry / 2, NULL};
        bytes += goes_straight(r, entry / 2) ? 0 : entry / 2;
    }
    bool fits = at - p->head + bytes <= p->room;
    p->part = BODY;
    if (fits)
        take_blobs(r, p, memcpy(hold(r, bytes), at, bytes), bytes);
    else
        transfer_receive(&r->all, p->from.rank, ++p->sequence, hold(r, bytes), bytes, p);
    if ((p->from.ranks -= p->count) > 0)
        expect_head(r, p->from, p->room, p->sequence + 1);
    return fits;
}

static void take(relay *r, const transfer *ended)
{
    packet *p = ended->label;
    if (p->part == HEAD) {
        if (take_head(r, p))
            packet_free(p);
        return;
    }
    if (p->part == BODY)
        take_blobs(r, p, ended->data, ended->bytes);
    if (p->part == STRAIGHT && !r->plan.blocks) {
        blobs_add(r->held, (coll_blob){ended->peer, ended->bytes, ended->data}, ended->peer);
        APPEND(r->held->buffers) = (held_buffer){ended->data, ended->bytes};
        context_report_step(r->context, -p->from.step, ended->peer, ended->bytes);
    }
    packet_free(p);
}

int relay_along(tree_view view, relay_plan plan, blob_set *held)
{
    coll_context *context = held->context;
    relay r = {context,
               view,
               plan,
               held,
               transfers_begin(context),
               .missing = view.self.ranks - 1,
               .sequence = DIRECT_SEQUENCE,
               .truncated = NO_RANK};
    bool is_root = view.self.parent == NO_PARENT;
    if (!is_root && goes_straight(&r, held->own.size)) {
        transfer_send(&r.all, plan.root, DIRECT_SEQUENCE, held->own.data, held->own.size,
                      packet_new((packet){.part = OUTGOING}));
        held->blobs.at[0].data = NULL;
        held->bytes = 0;
    }
    for (int i = 0; i < view.child_count; i++)
        expect_head(&r, view.children[i], room_for(&r, view.children[i], view.self.ranks), DIRECT_SEQUENCE + 1);
    for (int rank = 0; plan.blocks && rank < context->ranks; rank++)
        if (rank != plan.root && goes_straight(&r, plan.blocks->sizes[rank]))
            expect_straight(&r, rank, plan.blocks->sizes[rank], block_at(plan.blocks, rank));
    for (transfer ended;; take(&r, &ended)) {
        if (!is_root && held->blobs.count > 0 && (r.missing == 0 || (plan.segment > 0 && held->bytes >= plan.segment)))
            forward(&r);
        if (!transfers_next(&r.all, &ended))
            break;
    }
    int status = transfers_end(&r.all);
    if (!status && r.truncated != NO_RANK)
        return context_fail(context, MPI_ERR_TRUNCATE, "rank %d sends more than the root expects", r.truncated);
    return status;
}

int relay_up_tree(const direct_call *call)
{
    forest placed = direct_forest(call, call->chosen->algorithm->tree);
    tree_view view = tree_view_of(&placed, call->context->rank);
    relay_plan plan = {call->root, choice_value(call->chosen, "segment", 0), choice_value(call->chosen, "direct", 0),
                       call->output.sizes ? &call->output : NULL};
    blob_set own = blobs_of_input(call);
    int status = relay_along(view, plan, call->blobs ? call->blobs : &own);
    blobs_free(&own);
    free(view.children);
    return status;
}
