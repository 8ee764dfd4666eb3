#include "collectives/aggregate/rank_tree.h"

#include <string.h>

static void index_children(rank_tree *tree, gather_tree edges, int ranks)
{
    for (int rank = 0; rank < ranks; rank++)
        tree->first_child[rank + 1] += tree->first_child[rank];
    int *filled = NEW_ARRAY(int, ranks);
    for (int i = 0; i < edges.count; i++)
        tree->children[tree->first_child[edges.at[i].parent] + filled[edges.at[i].parent]++] =
            tree->of_rank[edges.at[i].child];
    free(filled);
    tree->rank_at[0] = tree->root;
    for (int at = 0; at < ranks; at++) {
        int rank = tree->rank_at[at], next = at + 1;
        tree->position[rank] = at;
        for (int i = tree->first_child[rank]; i < tree->first_child[rank + 1]; next += tree->children[i++].ranks)
            tree->rank_at[next] = tree->children[i].rank;
    }
}

static rank_tree *build(const layout *where, const choice *chosen, int root, tree_maker *make)
{
    int ranks = where->ranks, *steps = NEW_ARRAY(int, ranks);
    rank_tree *tree = NEW_ARRAY(rank_tree, 1);
    *tree = (rank_tree){"",
                        root,
                        NEW_ARRAY(branch, ranks),
                        NEW_ARRAY(branch, ranks),
                        NEW_ARRAY(int, ranks + 1),
                        NEW_ARRAY(int, ranks),
                        NEW_ARRAY(int, ranks)};
    gather_tree edges = ranks > 1 ? make(where, root, chosen, steps) : (gather_tree){0};
    for (int rank = 0; rank < ranks; rank++)
        tree->of_rank[rank] = (branch){rank, -1, 1, GREATER(steps[rank], 1)};
    for (int i = 0; i < edges.count; i++) {
        branch *child = &tree->of_rank[edges.at[i].child], *parent = &tree->of_rank[edges.at[i].parent];
        child->parent = parent->rank;
        parent->ranks += child->ranks;
        parent->step = GREATER(parent->step, child->step + (parent->rank != root));
        tree->first_child[parent->rank + 1]++;
    }
    index_children(tree, edges, ranks);
    free(edges.at);
    free(steps);
    return tree;
}

static void rank_tree_free(rank_tree *tree)
{
    if (!tree)
        return;
    free(tree->of_rank);
    free(tree->children);
    free(tree->first_child);
    free(tree->position);
    free(tree->rank_at);
    free(tree);
}

void tree_cache_clear(tree_cache *cache)
{
    for (int i = 0; i < CACHED_TREES; i++)
        rank_tree_free(cache->trees[i]);
}

const rank_tree *rank_tree_of(coll_context *context, const choice *chosen, int root, tree_maker *make)
{
    tree_cache *cache = context->direct_hooks.trees ? context->direct_hooks.trees : &context->trees;
    char name[MAX_NAME_LENGTH];
    choice_name(chosen, name);
    for (int i = 0; i < CACHED_TREES; i++)
        if (cache->trees[i] && cache->trees[i]->root == root && strcmp(cache->trees[i]->name, name) == 0)
            return cache->trees[i];
    rank_tree **slot = &cache->trees[cache->built++ % CACHED_TREES];
    rank_tree_free(*slot);
    *slot = build(context->layout, chosen, root, make);
    memcpy((*slot)->name, name, sizeof name);
    return *slot;
}

tree_view rank_tree_view(const rank_tree *tree, int rank)
{
    branch self = tree->of_rank[rank];
    int first = tree->first_child[rank];
    return (tree_view){self, self.parent < 0 ? 0 : tree->of_rank[self.parent].ranks,
                       tree->first_child[rank + 1] - first, &tree->children[first]};
}
