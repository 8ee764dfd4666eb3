/* Writes a rank's script (rounds/script.h) from its neighbours in each tree. With trees of height h, a rank at depth d
 * sends up in round h - d, the roots swap or forward in round h, and it receives from above in round h + d. */
#include "patterns/rounds/pipeline.h"
#include "patterns/trees/along.h"
#include "patterns/trees/rank_tree.h"

typedef enum { FROM_CHILDREN, TO_PARENT, AT_TOP, FROM_PARENT, TO_CHILDREN, DUTY_KINDS } duty_kind;

/* What a rank does in one round of one tree. */
typedef struct {
    int round, tree;
    duty_kind kind;
} duty;

typedef struct {
    const call_shape *call;
    forest trees;
    int height;
    bool goes_up, goes_down;
    int rank, in_trees; /* the latter as the trees know it */
    script own;
} sweep;

static void add(sweep *w, duty now, int from, int to)
{
    APPEND(w->own) =
        (contribution){now.round, now.tree, from, to, from, .replicated = now.kind == AT_TOP, .data = WHOLE};
}

static int true_rank(const sweep *w, int in_trees) { return relabel(&w->trees.labels, in_trees); }

/* The other root, or NO_PARENT. */
static int twin_of(const rank_tree *tree, const branch *self)
{
    int count = child_count(tree, self->rank);
    if (self->depth > 0)
        return NO_PARENT;
    if (self->parent != NO_PARENT || count == 0)
        return self->parent;
    const branch *last = &children_of(tree, self->rank)[count - 1];
    return last->depth == 0 ? last->rank : NO_PARENT;
}

static void add_at_top(sweep *w, duty now, const rank_tree *tree, const branch *self)
{
    int twin = twin_of(tree, self), top = true_rank(w, tree->root), root = w->call->root;
    if (twin != NO_PARENT) {
        add(w, now, w->rank, true_rank(w, twin));
        add(w, now, true_rank(w, twin), w->rank);
        add(w, now, w->rank, w->rank);
    } else if (!w->goes_down && top != root && (w->rank == top || w->rank == root)) {
        add(w, now, top, root);
    }
}

static void add_duty(sweep *w, duty now)
{
    const rank_tree *tree = &w->trees.trees[now.tree];
    const branch *self = &tree->of_rank[w->in_trees], *children = children_of(tree, w->in_trees);
    int count = child_count(tree, w->in_trees);
    count -= count > 0 && children[count - 1].depth == 0;
    switch (now.kind) {
    case FROM_CHILDREN:
        for (int i = 0; i < count; i++)
            add(w, now, true_rank(w, children[i].rank), w->rank);
        if (count > 0)
            add(w, now, w->rank, w->rank);
        break;
    case TO_PARENT:
        add(w, now, w->rank, true_rank(w, self->parent));
        break;
    case AT_TOP:
        add_at_top(w, now, tree, self);
        break;
    case FROM_PARENT:
        add(w, now, true_rank(w, self->parent), w->rank);
        break;
    default:
        for (int i = count - 1; i >= 0; i--)
            add(w, now, w->rank, true_rank(w, children[i].rank));
    }
}

static int by_round_then_tree(const void *left, const void *right)
{
    const duty *a = left, *b = right;
    return a->round != b->round ? COMPARE(a->round, b->round) : COMPARE(a->tree, b->tree);
}

static void write_script(sweep *w, int rank)
{
    duty duties[DUTY_KINDS * MAX_TREES];
    int count = 0, height = w->height;
    w->rank = rank;
    w->in_trees = relabel_back(&w->trees.labels, rank);
    for (int tree = 0; tree < w->trees.count; tree++) {
        int depth = w->trees.trees[tree].of_rank[w->in_trees].depth;
        if (w->goes_up && depth < height)
            duties[count++] = (duty){height - depth - 1, tree, FROM_CHILDREN};
        if (w->goes_up && depth > 0)
            duties[count++] = (duty){height - depth, tree, TO_PARENT};
        if (w->goes_up)
            duties[count++] = (duty){height, tree, AT_TOP};
        if (w->goes_down && depth > 0)
            duties[count++] = (duty){height + depth, tree, FROM_PARENT};
        if (w->goes_down)
            duties[count++] = (duty){height + depth + 1, tree, TO_CHILDREN};
    }
    qsort(duties, count, sizeof *duties, by_round_then_tree);
    w->own.count = 0;
    for (int i = 0; i < count; i++)
        add_duty(w, duties[i]);
}

void sweep_trees(schedule *s, const choice *chosen)
{
    const call_shape *call = &s->call;
    /* Only a tree rooted at rank 0 keeps rank order, so the result takes one more hop. */
    int root = call->commutative && call->collective->has_root ? call->root : 0;
    tree_request request = {s->layout, chosen, root, call->commutative, call_fitted_bytes(call)};
    sweep w = {call, forest_for(s->patterns, chosen->algorithm->tree, request),
               .goes_up = call->collective->input.owners != ROOT_ONLY,
               .goes_down = call->collective->output.owners != ROOT_ONLY};
    for (int tree = 0; tree < w.trees.count; tree++)
        w.height = GREATER(w.height, w.trees.trees[tree].height);
    slicing slices = {w.trees.count};
    pipeline run = pipeline_new(s, &slices, choice_value(chosen, "segments", 1), chosen);
    EACH_KEPT_RANK (rank, s) {
        write_script(&w, rank);
        pipeline_play(&run, rank, &w.own);
    }
    pipeline_free(&run);
    RECYCLE(w.own);
}
