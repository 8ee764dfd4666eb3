#include "patterns/openmpi/shapes.h"

#include "base/span.h"

#include <string.h>

/* Runs of consecutive nodes hang from the top. The first runs share the remainder. */
static tree_node in_chains(int node, int nodes, int fan)
{
    tree_node self = {.parent = node - 1};
    int below = nodes - 1, chains = LESSER(fan, below);
    for (int chain = 0, head = 1; chain < chains; chain++) {
        int end = head + below / chains + (chain < below % chains);
        if (node == 0)
            APPEND(self.children) = head;
        if (node == head)
            self.parent = 0;
        if (node >= head && node + 1 < end)
            APPEND(self.children) = node + 1;
        head = end;
    }
    return self;
}

static int64_t power_of_two_above(int number)
{
    int64_t power = 1;
    while (power <= number)
        power *= 2;
    return power;
}

/* Levels fill one after another, and a node's children lie one and two widths of its level after it. */
static tree_node in_binary_tree(int node, int nodes, int fan)
{
    (void)fan;
    int64_t width = power_of_two_above(node + 1) / 2, level_start = width - 1;
    tree_node self = {.parent = (int)(node - width / 2 < level_start ? node - width / 2 : node - width)};
    for (int64_t child = node + width; child < nodes && child <= node + 2 * width; child += width)
        APPEND(self.children) = (int)child;
    return self;
}

/* A node's parent lacks its highest bit. */
static tree_node in_binomial_tree(int node, int nodes, int fan)
{
    (void)fan;
    tree_node self = {.parent = (int)(node - power_of_two_above(node) / 2)};
    for (int64_t bit = power_of_two_above(node); node + bit < nodes; bit *= 2)
        APPEND(self.children) = (int)(node + bit);
    return self;
}

/* A node's parent lacks its lowest digit that is not 0. */
static tree_node in_knomial_tree(int node, int nodes, int fan)
{
    int64_t radix = GREATER(fan, 2), reach = 1;
    while (reach < nodes && node % (reach * radix) == 0)
        reach *= radix;
    tree_node self = {.parent = (int)(node - node % (reach * radix))};
    for (reach /= radix; reach > 0; reach /= radix)
        for (int64_t child = node + reach; child < nodes && child < node + radix * reach; child += reach)
            APPEND(self.children) = (int)child;
    return self;
}

/* A subtree is a run of nodes: its top, then its first child's subtree, then its second's, which has half of the run.
 */
static tree_node in_ordered_tree(int node, int nodes, int fan)
{
    (void)fan;
    tree_node self = {0};
    for (int top = 0, end = nodes;;) {
        int second = end - (end - top) / 2;
        if (node == top) {
            if (top + 1 < second)
                APPEND(self.children) = top + 1;
            if (second < end)
                APPEND(self.children) = second;
            return self;
        }
        self.parent = top;
        end = node < second ? second : end;
        top = node < second ? top + 1 : second;
    }
}

const tree_shape *tree_shape_find(const char *name)
{
    static const tree_shape shapes[] = {{"chains", in_chains},
                                        {"binary", in_binary_tree},
                                        {"binomial", in_binomial_tree},
                                        {"knomial", in_knomial_tree, .reduces_last_to_first = true},
                                        {"in_order", in_ordered_tree, .keeps_rank_order = true}};
    for (int i = 0; i < COUNT_OF(shapes); i++)
        if (strcmp(shapes[i].name, name) == 0)
            return &shapes[i];
    return NULL;
}
