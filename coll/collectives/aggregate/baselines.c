/* The baselines, as I/O libraries do it: in each step a binomial gather of sizes, then a linear gather of blobs.
 *
 * Cost: for each step with groups of k, (⌈lg k⌉ + 1) α + Nβ and a leader's overhead for k-1 messages. */
#include "collectives/aggregate/algorithms.h"
#include "runtime/transfer.h"

/* A leader and those who send to it in one step. */
typedef struct {
    const rank_tree *tree;
    int leader, size;
    const branch *senders;
} team;

static int sizes_sequence(int phase) { return 2 * phase; }
static int blobs_sequence(int phase) { return 2 * phase + 1; }

static int member(const team *t, int index) { return index ? t->senders[index - 1].rank : t->leader; }

/* The tree position of a member's first blob, or with `size` the end of the last member's. */
static int start_of(const team *t, int index)
{
    return index < t->size ? t->tree->position[member(t, index)]
                           : t->tree->position[member(t, t->size - 1)] + t->senders[t->size - 2].ranks;
}

static int children_before(const rank_tree *tree, int leader, int phase)
{
    int low = 0;
    for (int high = child_count(tree, leader); low < high;) {
        int middle = (low + high) / 2;
        if (children_of(tree, leader)[middle].step < phase)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static team team_of(const rank_tree *tree, int leader, int phase)
{
    int first = children_before(tree, leader, phase);
    return (team){tree, leader, 1 + children_before(tree, leader, phase + 1) - first,
                  children_of(tree, leader) + first};
}

static int index_in(const team *t, int rank)
{
    int low = 0;
    for (int high = t->size - 1; low < high;) {
        int middle = (low + high) / 2;
        if (start_of(t, middle) < t->tree->position[rank])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int64_t *binomial_sizes(transfers *all, const team *t, const blob_set *held, int sequence)
{
    int index = index_in(t, all->engine.context->rank), first = start_of(t, index);
    int reach = index ? index & -index : t->size; /* the members of its subtree: as many as its lowest bit is worth */
    int count = start_of(t, LESSER(index + reach, t->size)) - first;
    int64_t *sizes = NEW_ARRAY(int64_t, count);
    for (int i = 0; i < held->blobs.count; i++)
        sizes[i] = held->blobs.at[i].size;
    for (int gap = 1; gap < reach && index + gap < t->size; gap *= 2) {
        int from = start_of(t, index + gap), end = start_of(t, LESSER(index + 2 * gap, t->size));
        transfer_receive(all, member(t, index + gap), sequence, sizes + from - first,
                         (end - from) * (int64_t)sizeof *sizes, sizes);
        transfers_await(all, sizes, 1);
    }
    if (index == 0)
        return sizes;
    transfer_send(all, member(t, index - reach), sequence, sizes, count * (int64_t)sizeof *sizes, sizes);
    transfers_await(all, sizes, 1);
    free(sizes);
    return NULL;
}

int gather_sizes(const direct_call *call, int64_t **sizes)
{
    const rank_tree *flat = direct_forest(call, &flat_steps).trees;
    transfers all = transfers_begin(call->context);
    team everyone = team_of(flat, flat->root, 1);
    *sizes = binomial_sizes(&all, &everyone, call->blobs, 0);
    return transfers_end(&all);
}

static void receive_blobs(transfers *all, const team *t, const int64_t *sizes, blob_set *held, int phase)
{
    coll_context *context = all->engine.context;
    int first = start_of(t, 0), count = start_of(t, t->size) - first, expected = 0;
    int64_t *offsets = NEW_ARRAY(int64_t, count + 1);
    for (int i = 0; i < count; i++)
        offsets[i + 1] = offsets[i] + sizes[i];
    held_buffer room = buffer_hold(context, context_allocate_or_abort(context, offsets[count]), offsets[count]);
    char *data = room.memory;
    blobs_move(held, data);
    APPEND(held->buffers) = room;
    for (int i = 1; i < t->size; i++) {
        int64_t from = offsets[start_of(t, i) - first], bytes = offsets[start_of(t, i + 1) - first] - from;
        if (bytes > 0)
            transfer_receive(all, member(t, i), blobs_sequence(phase), data + from, bytes, offsets);
        expected += bytes > 0;
    }
    bool arrived = transfers_await(all, offsets, expected);
    for (int i = 1; i < t->size && arrived; i++) {
        int from = start_of(t, i) - first, end = start_of(t, i + 1) - first;
        for (int at = from; at < end; at++)
            blobs_add(held, (coll_blob){t->tree->rank_at[first + at], sizes[at], data + offsets[at]}, member(t, i));
        context_report_step(context, phase, member(t, i), offsets[end] - offsets[from]);
    }
    free(offsets);
}

int aggregate_in_steps(const direct_call *call, const tree_family *family)
{
    coll_context *context = call->context;
    const rank_tree *tree = direct_forest(call, family).trees;
    branch self = tree->of_rank[context->rank];
    transfers all = transfers_begin(context);
    for (int phase = 1; phase <= self.step && !transfers_failed(&all); phase++) {
        bool sends = phase == self.step && self.parent != NO_PARENT;
        team t = team_of(tree, sends ? self.parent : self.rank, phase);
        if (t.size == 1) {
            context_report_step(context, phase, self.rank, 0);
            continue;
        }
        int64_t *sizes = binomial_sizes(&all, &t, call->blobs, sizes_sequence(phase));
        if (sizes && !transfers_failed(&all))
            receive_blobs(&all, &t, sizes, call->blobs, phase);
        else if (call->blobs->bytes > 0 && !transfers_failed(&all))
            transfer_send(&all, t.leader, blobs_sequence(phase), blobs_join(call->blobs), call->blobs->bytes, NULL);
        free(sizes);
    }
    return transfers_end(&all);
}

int aggregate_baseline(const direct_call *call) { return aggregate_in_steps(call, call->chosen->algorithm->tree); }
