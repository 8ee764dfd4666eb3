#include "collectives/allreduce/tree.h"

#include "patterns/round.h"

typedef struct {
    const int *parent;
    int height;
    int *first_at_depth, *next_at_depth; /* lists of ranks, the highest first */
    int *last_child;
} tree;

typedef struct {
    tree trees[MAX_TREES];
    int count, height;
} forest;

static int depth_of(const int *parent, int *depth, int rank)
{
    if (depth[rank] == 0 && parent[rank] != NO_PARENT && parent[parent[rank]] != rank)
        depth[rank] = depth_of(parent, depth, parent[rank]) + 1;
    return depth[rank];
}

static tree tree_new(const int *parent, int ranks)
{
    tree t = {parent, 0, NEW_ARRAY(int, ranks), NEW_ARRAY(int, ranks), NEW_ARRAY(int, ranks)};
    int *depth = NEW_ARRAY(int, ranks);
    for (int rank = 0; rank < ranks; rank++)
        t.first_at_depth[rank] = -1;
    for (int rank = 0; rank < ranks; rank++) {
        int own = depth_of(parent, depth, rank);
        t.height = GREATER(t.height, own);
        t.next_at_depth[rank] = t.first_at_depth[own];
        t.first_at_depth[own] = rank;
        if (own > 0)
            t.last_child[parent[rank]] = rank;
    }
    free(depth);
    return t;
}

/* `level` runs from -height, the deepest ranks sending up, through 0, the roots' swap, to height. */
static void tree_round(reduction_round *r, const tree *t, int level, span data)
{
    r->replicated = level == 0;
    for (int rank = abs(level) <= t->height ? t->first_at_depth[abs(level)] : -1; rank >= 0;
         rank = t->next_at_depth[rank]) {
        int parent = t->parent[rank];
        if (level > 0)
            hand_over(r, parent, rank, data);
        else if (parent != NO_PARENT && (level == 0 || t->last_child[parent] == rank))
            accumulate(r, rank, parent, data);
        else if (parent != NO_PARENT)
            contribute(r, rank, parent, data, rank);
    }
}

static void forest_round(reduction_round *r, const void *pattern, int index, span data, int segment)
{
    (void)segment;
    const forest *f = pattern;
    for (int i = 0; i < f->count; i++)
        tree_round(r, &f->trees[i], index - f->height, span_part(data, i, f->count));
}

void reduce_and_broadcast(schedule *s, int *const parents[], int trees, int64_t segments)
{
    forest f = {.count = trees};
    for (int i = 0; i < trees; i++) {
        f.trees[i] = tree_new(parents[i], s->layout->ranks);
        f.height = GREATER(f.height, f.trees[i].height);
    }
    pipeline(s, segments, 2 * f.height + 1, forest_round, &f);
    for (int i = 0; i < trees; i++) {
        free(f.trees[i].first_at_depth);
        free(f.trees[i].next_at_depth);
        free(f.trees[i].last_child);
    }
}
