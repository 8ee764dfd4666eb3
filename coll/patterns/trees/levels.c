/* Levels: groups merge along the machine, with a `radix` and perhaps a `segment` size for each stage. The root leads
 * every group that it is in.
 *
 * On 64 hosts of 4 ranks, radix=4-64 gathers in each host, and then from all hosts straight to the root.
 *
 * Cost: α for each stage + (p-1)nβ. Segments let a stage start before the one below it has ended. */
#include "patterns/trees/family.h"
#include "topology/grouping.h"

#include <string.h>

static void grow(const tree_request *request, forest_edges *forest)
{
    const layout *where = request->where;
    const argument *radixes = choice_argument(request->chosen, "radix");
    const argument *segments = choice_argument(request->chosen, "segment");
    int root = request->root;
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
                    APPEND(forest->trees[0]) =
                        (tree_edge){leader[member], head, segments ? argument_item(segments, stage) : UNSEGMENTED};
            leader[group] = head;
        }
        grouping_free(&groups);
        groups = merged;
    }
    free(leader);
    grouping_free(&groups);
    lineup_free(&row);
}

const tree_family level_trees = {grow, BY_SYMMETRY};
