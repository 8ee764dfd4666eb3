/* By bytes: the root learns all sizes, cuts the ranks into groups of about equal bytes, and tells everyone. A group is
 * led by its largest blob, which then moves only once.
 *
 * Cost: (2⌈lg p⌉ + 2) α + Nβ. */
#include "collectives/aggregate/algorithms.h"
#include "runtime/transfer.h"

/* Ranks are counted round from the root. A group ends where the next one starts, and may be empty. */
typedef struct {
    int first, leader;
} cut;

enum { IN_GROUPS = 1, AMONG_LEADERS = 2 }; /* the steps */

/* Each blob also weighs what its message costs, or empty ones would all share a leader. */
static void cut_groups(const int64_t *sizes, int ranks, cut *cuts, int groups)
{
    enum { MESSAGE_WEIGHT = 1024 };
    double total = 0, before = 0;
    for (int at = 0; at < ranks; at++)
        total += (double)(sizes[at] + MESSAGE_WEIGHT);
    for (int group = 0, at = 0; group <= groups; group++) {
        cuts[group] = (cut){at, at};
        for (; at < ranks && (group == groups - 1 || before < total * (group + 1) / groups); at++) {
            before += (double)(sizes[at] + MESSAGE_WEIGHT);
            if (group > 0 && sizes[at] > sizes[cuts[group].leader])
                cuts[group].leader = at;
        }
    }
}

static int broadcast(coll_context *context, int root, int self, void *data, int64_t bytes)
{
    transfers all = transfers_begin(context);
    int ranks = context->ranks, reach = 1;
    while (reach < ranks && !(self & reach))
        reach *= 2;
    if (self > 0) {
        transfer_receive(&all, (root + self - reach) % ranks, 0, data, bytes, data);
        transfers_await(&all, data, 1);
    }
    for (reach /= 2; reach > 0; reach /= 2)
        if (self + reach < ranks)
            transfer_send(&all, (root + self + reach) % ranks, 0, data, bytes, NULL);
    return transfers_end(&all);
}

static int relay_groups(const direct_call *call, int ranks, int self, const cut *cuts, int groups)
{
    const cut *own = cuts;
    while (own[1].first <= self)
        own++;
    int root = call->root, rank = (root + self) % ranks, size = own[1].first - own->first;
    tree_view view = {.self = {rank, (root + own->leader) % ranks, .ranks = 1, .step = IN_GROUPS},
                      .parent_ranks = own == cuts ? ranks : size};
    VECTOR(branch) children = {0};
    if (self == own->leader) {
        view.self = (branch){rank, self ? root : NO_PARENT, .ranks = self ? size : ranks, .step = AMONG_LEADERS};
        view.parent_ranks = ranks;
        for (int at = own->first; at < own[1].first; at++)
            if (at != self)
                APPEND(children) = (branch){(root + at) % ranks, rank, .ranks = 1, .step = IN_GROUPS};
    }
    for (const cut *each = cuts + 1; self == 0 && each < cuts + groups; each++)
        if (each[1].first > each->first)
            APPEND(children) = (branch){(root + each->leader) % ranks, root, .ranks = each[1].first - each->first,
                                        .step = AMONG_LEADERS};
    view.children = children.at;
    view.child_count = children.count;
    int status = relay_along(view, (relay_plan){.root = root}, call->blobs);
    free(children.at);
    return status;
}

int aggregate_by_bytes(const direct_call *call)
{
    coll_context *context = call->context;
    int ranks = context->ranks, groups = group_count(ranks, call->chosen);
    if (ranks == 1)
        return aggregate_in_steps(call, &flat_steps);
    int self = (context->rank - call->root + ranks) % ranks;
    cut *cuts = NEW_ARRAY(cut, groups + 1);
    int64_t *sizes;
    int status = gather_sizes(call, &sizes);
    if (sizes)
        cut_groups(sizes, ranks, cuts, groups);
    free(sizes);
    if (!status)
        status = broadcast(context, call->root, self, cuts, (groups + 1) * (int64_t)sizeof *cuts);
    if (!status)
        status = relay_groups(call, ranks, self, cuts, groups);
    free(cuts);
    return status;
}
