/* By groups: ranks merge into ever larger groups along the machine (topology/grouping.h). A block stays in its sender's
 * group, with the rank that sits there as its receiver sits in its own.
 *
 * On 64 hosts of 4 ranks, radix=4-64 first gives each rank of a host the blocks for one rank of every other host. It
 * then sends each of those one message, so a block crosses the network once, and in a quarter as many messages.
 *
 * Cost: a stage of radix k takes α + p(k-1)/k nβ, in k-1 messages if groups are even. */
#include "patterns/routes/router.h"

static int holder(const router *r, int stages_done, block_ends block)
{
    span home = r->group[stages_done][block.from];
    int seat = block.to - (int)r->group[stages_done][block.to].start;
    return (int)home.start + seat % (int)span_length(home);
}

static void list_held(const router *r, int stages_done, int position, block_list *held)
{
    const span *group = r->group[stages_done];
    span home = group[position];
    for (int from = home.start; from < home.end; from++)
        for (int first = 0; first < r->row.size; first = group[first].end)
            for (int64_t to = first + position - home.start; to < group[first].end; to += span_length(home))
                APPEND(*held) = (block_ends){from, to};
}

static span *group_of_each(const grouping *groups, int ranks)
{
    span *group = NEW_ARRAY(span, ranks);
    for (int i = 0; i < groups->count; i++)
        for (int position = groups->start[i]; position < groups->start[i + 1]; position++)
            group[position] = (span){groups->start[i], groups->start[i + 1]};
    return group;
}

void route_by_groups(router *r, const argument *radixes)
{
    r->holder = holder;
    r->list_held = list_held;
    grouping groups = grouping_first(&r->row);
    r->group[0] = group_of_each(&groups, r->row.size);
    while (groups.count > 1) {
        int64_t radix = r->stages + 1 == MAX_ROUTE_STAGES ? r->row.size : argument_item(radixes, r->stages);
        grouping merged = grouping_merge(&r->row, &groups, radix < 2 ? WHOLE_LEVEL : (int)radix);
        grouping_free(&groups);
        groups = merged;
        r->group[++r->stages] = group_of_each(&groups, r->row.size);
    }
    grouping_free(&groups);
}
