#include "measure/network/hierarchy/centre.h"

#include <math.h>

static int largest_child(const network_tree *tree)
{
    int largest = tree->at[tree->top].first_child;
    for (int child = largest; child != NO_NODE; child = tree->at[child].next_sibling)
        if (tree->at[child].hosts > tree->at[largest].hosts)
            largest = child;
    return largest;
}

/* The old top hangs from `node` by this link. */
static void make_top(network_tree *tree, int node, link_figures link)
{
    tree->at[tree->top].parent = node;
    tree->at[tree->top].uplink = link;
    tree->at[node].parent = NO_NODE;
    tree->top = node;
    tree_refresh(tree);
}

static void make_top_in_link(network_tree *tree, int link)
{
    tree->at[link].uplink.latency /= 2;
    int middle = tree_add_switch(tree, NO_NODE, (link_figures){0});
    tree->at[link].parent = middle;
    make_top(tree, middle, tree->at[link].uplink);
}

/* The latency from above a node's uplink to its furthest host. */
static double depth_of(const network_tree *tree, int node)
{
    double deepest = 0;
    for (int child = tree->at[node].first_child; child != NO_NODE; child = tree->at[child].next_sibling)
        deepest = fmax(deepest, depth_of(tree, child));
    return deepest + tree->at[node].uplink.latency;
}

/* Gives whether latency has a say. The middle of the longest path is `lead` / 2 along the deepest link. */
static bool centre_by_latency(network_tree *tree)
{
    for (bool has_moved = false;; has_moved = true) {
        int deepest = NO_NODE;
        double first = 0, second = 0;
        for (int child = tree->at[tree->top].first_child; child != NO_NODE; child = tree->at[child].next_sibling) {
            double depth = depth_of(tree, child);
            second = fmax(second, fmin(first, depth));
            deepest = depth > first ? child : deepest;
            first = fmax(first, depth);
        }
        if (!tree_is_switch(tree, deepest) || !tree->at[deepest].uplink.shown_by_latency)
            return has_moved;
        double lead = first - second, length = tree->at[deepest].uplink.latency;
        if (lead > 1.5 * length) {
            make_top(tree, deepest, tree->at[deepest].uplink);
            continue;
        }
        if (lead > 0.5 * length)
            make_top_in_link(tree, deepest);
        return true;
    }
}

void tree_centre(network_tree *tree)
{
    int child = largest_child(tree);
    for (; tree_is_switch(tree, child) && 2 * tree->at[child].hosts > tree->hosts; child = largest_child(tree))
        make_top(tree, child, tree->at[child].uplink);
    if (!centre_by_latency(tree) && tree_is_switch(tree, child) && 2 * tree->at[child].hosts == tree->hosts)
        make_top_in_link(tree, child);
}
