/* Levels: groups merge along the machine, with a radix and a segment size for each stage. The root leads every group
 * that it is in.
 *
 * On 64 hosts of 4 ranks, radix=4-64 gathers in each host, and then from all hosts straight to the root.
 *
 * Cost: α for each stage + (p-1)nβ. Segments let a stage start before the one below it has ended. */
#include "collectives/gather/algorithms.h"
#include "collectives/gather/tree.h"
#include "topology/grouping.h"

#include <string.h>

gather_tree level_tree(const layout *where, int root, const argument *radixes, const argument *segments)
{
    gather_tree tree = {0};
    lineup row = lineup_new(where, 0, false);
    grouping groups = grouping_first(&row);
    int *leader = memcpy(NEW_ARRAY(int, row.size), row.rank, row.size * sizeof(int));
    for (int stage = 0; groups.count > 1; stage++) {
        int64_t radix = argument_item(radixes, stage);
        grouping merged = grouping_merge(&row, &groups, radix < 2 ? WHOLE_LEVEL : radix);
        for (int group = 0; group < merged.count; group++) {
            int first = merged.member[group], end = merged.member[group + 1], head = leader[first];
            for (int member = first; member < end; member++)
                head = leader[member] == root ? root : head;
            for (int member = first; member < end; member++)
                if (leader[member] != head)
                    APPEND(tree) = (tree_edge){leader[member], head, argument_item(segments, stage)};
            leader[group] = head;
        }
        grouping_free(&groups);
        groups = merged;
    }
    free(leader);
    grouping_free(&groups);
    lineup_free(&row);
    return tree;
}

void gather_levels(schedule *s, const choice *chosen)
{
    gather_along(s, level_tree(s->layout, s->call.root, &chosen->arguments[0], &chosen->arguments[1]));
}
