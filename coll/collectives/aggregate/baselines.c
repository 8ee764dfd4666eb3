/* The baselines, as I/O libraries do it: in each step a binomial gather of sizes, then a linear gather of blobs.
 * A group is led by its lowest rank, or by the root if that is in it.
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

static int member(const team *t, int index) { return index ? t->senders[index - 1].rank : t->leader; }

/* The tree position of a member's first blob, or with `size` the end of the last member's. */
static int start_of(const team *t, int index)
{
    return index < t->size ? t->tree->position[member(t, index)]
                           : t->tree->position[member(t, t->size - 1)] + t->senders[t->size - 2].ranks;
}

static int children_before(const tree_view *view, int stage)
{
    int low = 0;
    for (int high = view->child_count; low < high;)
        if (view->children[(low + high) / 2].step < stage)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return low;
}

static team team_of(const rank_tree *tree, int leader, int stage)
{
    tree_view view = rank_tree_view(tree, leader);
    int first = children_before(&view, stage);
    return (team){tree, leader, 1 + children_before(&view, stage + 1) - first, view.children + first};
}

static int index_in(const team *t, int rank)
{
    int low = 0;
    for (int high = t->size - 1; low < high;)
        if (start_of(t, (low + high) / 2) < t->tree->position[rank])
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return low;
}

static int64_t *binomial_sizes(transfers *all, const team *t, const bundle *held, int sequence)
{
    int index = index_in(t, all->context->rank), reach = index ? index & -index : t->size, first = start_of(t, index);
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

int gather_sizes(coll_context *context, const rank_tree *flat, int64_t size, int64_t **sizes)
{
    transfers all = transfers_begin(context);
    team everyone = team_of(flat, flat->root, 1);
    bundle own = bundle_new(context, NULL, size, NULL, NULL);
    *sizes = binomial_sizes(&all, &everyone, &own, 0);
    bundle_free(&own);
    return transfers_end(&all);
}

static void receive_blobs(transfers *all, const team *t, const int64_t *sizes, bundle *held, int stage)
{
    coll_context *context = all->context;
    int first = start_of(t, 0), count = start_of(t, t->size) - first, expected = 0;
    int64_t *offsets = NEW_ARRAY(int64_t, count + 1);
    for (int i = 0; i < count; i++)
        offsets[i + 1] = offsets[i] + sizes[i];
    held_buffer room = buffer_hold(context, context_allocate_or_abort(context, offsets[count]), offsets[count]);
    char *data = room.memory;
    bundle_move(held, data);
    APPEND(held->buffers) = room;
    for (int i = 1; i < t->size; i++) {
        int64_t from = offsets[start_of(t, i) - first], bytes = offsets[start_of(t, i + 1) - first] - from;
        if (bytes > 0)
            transfer_receive(all, member(t, i), 2 * stage + 1, data + from, bytes, offsets);
        expected += bytes > 0;
    }
    bool arrived = transfers_await(all, offsets, expected);
    for (int i = 1; i < t->size && arrived; i++) {
        int from = start_of(t, i) - first, end = start_of(t, i + 1) - first;
        for (int at = from; at < end; at++)
            bundle_add(held, (coll_blob){t->tree->rank_at[first + at], sizes[at], data + offsets[at]}, member(t, i));
        context_report_step(context, stage, member(t, i), offsets[end] - offsets[from]);
    }
    free(offsets);
}

static int in_steps(coll_context *context, const choice *chosen, const aggregate_call *call, tree_maker *make)
{
    const rank_tree *tree = rank_tree_of(context, chosen, call->root, make);
    branch self = tree->of_rank[context->rank];
    transfers all = transfers_begin(context);
    for (int stage = 1; stage <= self.step && !all.status; stage++) {
        bool sends = stage == self.step && self.parent >= 0;
        team t = team_of(tree, sends ? self.parent : self.rank, stage);
        if (t.size == 1) {
            context_report_step(context, stage, self.rank, 0);
            continue;
        }
        int64_t *sizes = binomial_sizes(&all, &t, call->held, 2 * stage);
        if (sizes && !all.status)
            receive_blobs(&all, &t, sizes, call->held, stage);
        else if (call->held->bytes > 0 && !all.status)
            transfer_send(&all, t.leader, 2 * stage + 1, bundle_join(call->held), call->held->bytes, NULL);
        free(sizes);
    }
    return transfers_end(&all);
}

/* `leader` has each rank's, and is freed. */
static gather_tree two_steps(int ranks, int root, int *leader, int *steps)
{
    gather_tree edges = {0};
    int replaced = leader[root];
    for (int rank = 0; rank < ranks; rank++)
        leader[rank] = leader[rank] == replaced ? root : leader[rank];
    for (int stage = 1; stage <= 2; stage++)
        for (int rank = 0; rank < ranks; rank++) {
            steps[rank] = leader[rank] == rank ? 2 : 1;
            if (steps[rank] == stage && rank != root)
                APPEND(edges) = (tree_edge){rank, stage == 1 ? leader[rank] : root, UNSEGMENTED};
        }
    free(leader);
    return edges;
}

gather_tree flat_edges(const layout *where, int root, const choice *chosen, int *steps)
{
    (void)chosen;
    steps[root] = 1;
    return knomial_tree(where->ranks, root, where->ranks);
}

static gather_tree host_edges(const layout *where, int root, const choice *chosen, int *steps)
{
    (void)chosen;
    int *leader = NEW_ARRAY(int, where->ranks);
    for (int rank = 0; rank < where->ranks; rank++)
        leader[rank] = where->order[where->nodes[where->host[rank]].first];
    return two_steps(where->ranks, root, leader, steps);
}

static gather_tree balanced_edges(const layout *where, int root, const choice *chosen, int *steps)
{
    int ranks = where->ranks, groups = group_count(ranks, choice_number(chosen, 0)), *leader = NEW_ARRAY(int, ranks);
    for (int group = 0, rank = 0; group < groups; group++)
        for (int first = rank; rank < first + ranks / groups + (group < ranks % groups); rank++)
            leader[rank] = first;
    return two_steps(ranks, root, leader, steps);
}

int aggregate_flat(coll_context *context, const choice *chosen, void *arguments)
{
    return in_steps(context, chosen, arguments, flat_edges);
}

int aggregate_in_node(coll_context *context, const choice *chosen, void *arguments)
{
    return in_steps(context, chosen, arguments, host_edges);
}

int aggregate_balanced(coll_context *context, const choice *chosen, void *arguments)
{
    return in_steps(context, chosen, arguments, balanced_edges);
}
