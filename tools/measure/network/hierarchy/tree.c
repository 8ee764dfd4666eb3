#include "measure/network/hierarchy/tree.h"

#include "measure/network/hierarchy/basics.h"

#include <math.h>

network_tree tree_new(int hosts)
{
    /* Every switch but a top in the middle of a link has three links or more. */
    network_tree tree = {hosts, hosts, hosts + 1, allocate_zeroed(2 * hosts + 1, sizeof(tree_node))};
    for (int host = 0; host < hosts; host++)
        tree.at[host] = (tree_node){.parent = tree.top, .in_use = true, .uplink.limits = true};
    tree.at[tree.top] = (tree_node){.parent = NO_NODE, .in_use = true};
    tree_refresh(&tree);
    return tree;
}

static double capacity_down(const tree_node *node) { return fmin(node->uplink.rate, node->inside); }

static void sum_upwards(network_tree *tree, int number)
{
    tree_node *node = &tree->at[number];
    bool is_host = number < tree->hosts;
    node->hosts = is_host;
    node->first_host = is_host ? number : tree->hosts;
    node->inside = is_host ? INFINITY : 0;
    for (int child = node->first_child; child != NO_NODE; child = tree->at[child].next_sibling) {
        sum_upwards(tree, child);
        node->hosts += tree->at[child].hosts;
        node->inside += capacity_down(&tree->at[child]);
        if (tree->at[child].first_host < node->first_host)
            node->first_host = tree->at[child].first_host;
    }
}

static void sum_downwards(network_tree *tree, int number)
{
    const tree_node *node = &tree->at[number];
    double all = node->inside + (number == tree->top ? 0 : tree_capacity(tree, number, number));
    for (int child = node->first_child; child != NO_NODE; child = tree->at[child].next_sibling) {
        tree->at[child].outside = all - capacity_down(&tree->at[child]);
        sum_downwards(tree, child);
    }
}

void tree_refresh(network_tree *tree)
{
    for (int node = 0; node < tree->size; node++)
        tree->at[node].first_child = NO_NODE;
    for (int node = tree->size - 1; node >= 0; node--)
        if (tree_has_uplink(tree, node)) {
            tree_node *parent = &tree->at[tree->at[node].parent];
            tree->at[node].next_sibling = parent->first_child;
            parent->first_child = node;
        }
    sum_upwards(tree, tree->top);
    sum_downwards(tree, tree->top);
}

int tree_links(const network_tree *tree, int node, int *links)
{
    int count = 0;
    for (int child = tree->at[node].first_child; child != NO_NODE; child = tree->at[child].next_sibling)
        links[count++] = child;
    if (node != tree->top)
        links[count++] = node;
    return count;
}

int tree_far_end(const network_tree *tree, int node, int link) { return link == node ? tree->at[node].parent : link; }

int tree_far_host(const network_tree *tree, int node, int link)
{
    if (link != node)
        return tree->at[link].first_host;
    int sibling = tree->at[tree->at[node].parent].first_child;
    return tree->at[sibling == node ? tree->at[node].next_sibling : sibling].first_host;
}

double tree_capacity(const network_tree *tree, int node, int link)
{
    const tree_node *below = &tree->at[link];
    return link == node ? fmin(below->uplink.rate, below->outside) : capacity_down(below);
}

int tree_add_switch(network_tree *tree, int parent, link_figures uplink)
{
    int number = tree->hosts;
    while (number < tree->size && tree->at[number].in_use)
        number++;
    if (number == tree->size)
        tree->size++;
    tree->at[number] = (tree_node){.parent = parent, .uplink = uplink, .in_use = true};
    return number;
}

int tree_split(network_tree *tree, int node, const int *links, int count, link_figures figures)
{
    int added = tree_add_switch(tree, node, figures);
    tree->at[added].is_mesh = tree->at[node].is_mesh;
    bool has_uplink = false;
    for (int i = 0; i < count; i++)
        has_uplink |= links[i] == node;
    /* The side without the uplink is the one that moves down. */
    if (has_uplink)
        for (int child = tree->at[node].first_child; child != NO_NODE; child = tree->at[child].next_sibling)
            tree->at[child].parent = added;
    for (int i = 0; i < count; i++)
        if (links[i] != node)
            tree->at[links[i]].parent = has_uplink ? node : added;
    tree->at[node].searched = false;
    tree_refresh(tree);
    return added;
}

void tree_move_across(network_tree *tree, int node, int moved, int link)
{
    int far = tree_far_end(tree, node, link), remaining = node == tree->top ? -2 : -1;
    for (int child = tree->at[node].first_child; child != NO_NODE; child = tree->at[child].next_sibling)
        remaining++;
    if (remaining < 2) {
        tree_merge(tree, link);
        return;
    }
    tree->at[node].searched = tree->at[far].searched = false;
    if (moved != node)
        tree->at[moved].parent = far;
    /* The uplink stays where it is, and all the rest changes places. */
    for (int other = 0; other < tree->size && moved == node; other++) {
        int *parent = &tree->at[other].parent;
        if (other != far && (*parent == node || *parent == far))
            *parent = *parent == node ? far : node;
    }
    tree_refresh(tree);
}

void tree_merge(network_tree *tree, int link)
{
    tree_node *lower = &tree->at[link];
    for (int child = lower->first_child; child != NO_NODE; child = tree->at[child].next_sibling)
        tree->at[child].parent = lower->parent;
    lower->in_use = false;
    tree->at[lower->parent].searched = false;
    tree_refresh(tree);
}
