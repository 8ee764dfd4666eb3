#include "patterns/trees/rank_tree.h"

#include <math.h>

typedef struct {
    int count;
    rank_tree trees[MAX_TREES];
} grown_forest;

static void measure_subtrees(rank_tree *tree, edge_list edges, int ranks, int least_steps)
{
    for (int rank = 0; rank < ranks; rank++)
        tree->of_rank[rank] = (branch){rank, NO_PARENT, .ranks = 1, .step = 1};
    tree->of_rank[tree->root].step = GREATER(least_steps, 1);
    for (int i = 0; i < edges.count; i++) {
        branch *child = &tree->of_rank[edges.at[i].child], *parent = &tree->of_rank[edges.at[i].parent];
        child->parent = parent->rank;
        child->segment = (int)edges.at[i].segment;
        tree->has_segments |= child->segment != UNSEGMENTED;
        child->step = GREATER(child->step, edges.at[i].step);
        parent->ranks += child->ranks;
        parent->step = GREATER(parent->step, child->step + (parent->rank != tree->root));
        tree->first_child[parent->rank + 1]++;
    }
}

static void measure_depths(rank_tree *tree, edge_list edges, bool twin_roots)
{
    for (int i = edges.count - 1 - twin_roots; i >= 0; i--) {
        int depth = tree->of_rank[edges.at[i].child].depth = tree->of_rank[edges.at[i].parent].depth + 1;
        tree->height = GREATER(tree->height, depth);
    }
}

static void index_children(rank_tree *tree, edge_list edges, int ranks)
{
    for (int rank = 0; rank < ranks; rank++)
        tree->first_child[rank + 1] += tree->first_child[rank];
    int *filled = NEW_ARRAY(int, ranks);
    for (int i = 0; i < edges.count; i++) {
        int parent = edges.at[i].parent;
        tree->children[tree->first_child[parent] + filled[parent]++] = tree->of_rank[edges.at[i].child];
    }
    free(filled);
    tree->rank_at[0] = tree->root;
    for (int at = 0; at < ranks; at++) {
        int rank = tree->rank_at[at], next = at + 1;
        tree->position[rank] = at;
        for (int i = tree->first_child[rank]; i < tree->first_child[rank + 1]; next += tree->children[i++].ranks)
            tree->rank_at[next] = tree->children[i].rank;
    }
    for (int at = ranks - 1; at >= 0; at--)
        tree->in_a_row[at] =
            at + 1 < ranks && tree->rank_at[at + 1] == tree->rank_at[at] + 1 ? tree->in_a_row[at + 1] + 1 : 1;
}

static rank_tree index_tree(const forest_edges *edges, int index, int ranks)
{
    edge_list own = edges->trees[index];
    rank_tree tree = {.root = own.count > 0 ? own.at[own.count - 1].parent : 0,
                      .of_rank = NEW_ARRAY(branch, ranks),
                      .children = NEW_ARRAY(branch, ranks),
                      .first_child = NEW_ARRAY(int, ranks + 1),
                      .position = NEW_ARRAY(int, ranks),
                      .rank_at = NEW_ARRAY(int, ranks),
                      .in_a_row = NEW_ARRAY(int, ranks)};
    measure_subtrees(&tree, own, ranks, edges->least_steps);
    measure_depths(&tree, own, edges->twin_roots);
    index_children(&tree, own, ranks);
    return tree;
}

static void tree_free(rank_tree *tree)
{
    free(tree->of_rank);
    free(tree->children);
    free(tree->first_child);
    free(tree->position);
    free(tree->rank_at);
    free(tree->in_a_row);
}

static void release_forest(void *pattern)
{
    grown_forest *grown = pattern;
    for (int i = 0; i < grown->count; i++)
        tree_free(&grown->trees[i]);
    free(grown);
}

static void release_symmetry(void *pattern) { symmetry_free(pattern); }

static const symmetry *symmetry_of(pattern_cache *patterns, const layout *where)
{
    uint64_t key = text_key("symmetry");
    const symmetry *known = pattern_find(patterns, key);
    size_t bytes = 2 * sizeof(int) * where->ranks;
    return known ? known : pattern_keep(patterns, (cached_pattern){key, symmetry_new(where), bytes, release_symmetry});
}

/* Swaps equal ranks so that subtrees hold consecutive ones, whose blocks the root need not copy one by one. */
static void straighten(forest_edges *edges, const symmetry *swaps, int ranks)
{
    rank_tree crooked = index_tree(edges, 0, ranks);
    int *image = symmetry_straighten(swaps, crooked.rank_at);
    for (int i = 0; i < edges->trees->count && image[crooked.root] == crooked.root; i++) {
        tree_edge *edge = &edges->trees->at[i];
        edge->child = image[edge->child];
        edge->parent = image[edge->parent];
    }
    free(image);
    tree_free(&crooked);
}

static const grown_forest *grow_once(pattern_cache *patterns, const tree_family *family, const tree_request *request)
{
    uint64_t key = hash_with(hash_with(request->chosen->key, (uintptr_t)family), request->commutative);
    key = hash_with(hash_with(key, request->root), request->bytes);
    grown_forest *grown = pattern_find(patterns, key);
    if (grown)
        return grown;
    int ranks = request->where->ranks;
    forest_edges edges = {.count = 1};
    if (ranks > 1)
        family->grow(request, &edges);
    const collective *c = request->chosen->collective;
    if (family->rerooted == BY_SYMMETRY && has_block_per_rank(c) && c->counts == EVEN_BLOCKS)
        straighten(&edges, symmetry_of(patterns, request->where), ranks);
    grown = NEW_ARRAY(grown_forest, 1);
    for (; grown->count < edges.count; grown->count++) {
        grown->trees[grown->count] = index_tree(&edges, grown->count, ranks);
        free(edges.trees[grown->count].at);
    }
    size_t bytes = (2 * sizeof(branch) + 4 * sizeof(int)) * ranks * grown->count;
    return pattern_keep(patterns, (cached_pattern){key, grown, bytes, release_forest});
}

static int64_t nearest_power_of_two(int64_t bytes) { return bytes > 0 ? (int64_t)1 << lround(log2(bytes)) : 0; }

forest forest_for(pattern_cache *patterns, const tree_family *family, tree_request request)
{
    forest placed = {0};
    int ranks = request.where->ranks;
    if (request.root != 0 && family->rerooted == BY_ROTATION) {
        placed.labels = (relabeling){.count = 1, .rotations = {{0, ranks, ranks, request.root}}};
        request.root = 0;
    } else if (request.root != 0 && family->rerooted == BY_SYMMETRY) {
        request.root = symmetry_representative(symmetry_of(patterns, request.where), request.root, &placed.labels);
    }
    request.bytes = family->depends_on_size ? nearest_power_of_two(request.bytes) : 0;
    const grown_forest *grown = grow_once(patterns, family, &request);
    placed.count = grown->count;
    placed.trees = grown->trees;
    return placed;
}
