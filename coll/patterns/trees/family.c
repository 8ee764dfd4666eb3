#include "patterns/trees/family.h"

typedef struct {
    int height, rank;
} subtree;

static int lowest_first(const void *left, const void *right)
{
    const subtree *a = left, *b = right;
    return a->height != b->height ? COMPARE(a->height, b->height) : COMPARE(a->rank, b->rank);
}

edge_list edges_from_parents(const int *parent, int ranks)
{
    subtree *subtrees = NEW_ARRAY(subtree, ranks);
    int *unmeasured_children = NEW_ARRAY(int, ranks);
    for (int rank = 0; rank < ranks; rank++) {
        subtrees[rank].rank = rank;
        if (parent[rank] != NO_PARENT)
            unmeasured_children[parent[rank]]++;
    }
    for (int leaf = 0; leaf < ranks; leaf++)
        for (int rank = leaf; unmeasured_children[rank] == 0 && parent[rank] != NO_PARENT; rank = parent[rank]) {
            subtrees[parent[rank]].height = GREATER(subtrees[parent[rank]].height, subtrees[rank].height + 1);
            unmeasured_children[rank] = -1;
            unmeasured_children[parent[rank]]--;
        }
    qsort(subtrees, ranks, sizeof *subtrees, lowest_first);
    edge_list edges = {0};
    for (int i = 0; i < ranks; i++)
        if (parent[subtrees[i].rank] != NO_PARENT)
            APPEND(edges) = (tree_edge){subtrees[i].rank, parent[subtrees[i].rank]};
    free(subtrees);
    free(unmeasured_children);
    return edges;
}
