/* The network as far as it is known: a tree with the hosts as its first nodes, and switches after them.
 *
 * A link has the number of the node below it. Timing cannot tell up from down, so the search treats a switch's own
 * uplink as one more of its links, and only tree_centre gives the top a meaning. */
#ifndef COLLSIM_MEASURE_NETWORK_HIERARCHY_TREE_H
#define COLLSIM_MEASURE_NETWORK_HIERARCHY_TREE_H

#include <stdbool.h>

enum { NO_NODE = -1 };

/* Of a link, in one direction. Rates are in bytes a second. */
typedef struct {
    double rate, latency;
    bool shown_by_latency; /* so it exists even if it limits nothing */
    bool limits;           /* it carries less than the links on either side could */
} link_figures;

typedef struct {
    int parent, first_child, next_sibling;
    link_figures uplink;
    bool in_use;
    bool searched; /* for groups among its links, since they last changed */
    bool is_mesh;  /* the latencies among its links fit no tree */
    /* How many times slower than its links allow it is when all are busy, or 0 if that was not measured. */
    double slowdown;
    double backbone; /* the rate that all flows through it share, if that explains the slowdown; or 0 */
    /* Derived by tree_refresh: */
    int hosts, first_host; /* below it */
    double inside;         /* what its links, but for the uplink, can carry together */
    double outside;        /* the same for the other links of its parent */
} tree_node;

typedef struct {
    int hosts, top, size; /* `size` counts the nodes, in use or not */
    tree_node *at;
} network_tree;

/* All the hosts on one switch. Free `at`. */
network_tree tree_new(int hosts);

/* Call it after changing a rate. The functions that change the shape do so themselves. */
void tree_refresh(network_tree *tree);

static inline bool tree_is_switch(const network_tree *tree, int node)
{
    return node >= tree->hosts && tree->at[node].in_use;
}
static inline bool tree_has_uplink(const network_tree *tree, int node)
{
    return tree->at[node].in_use && node != tree->top;
}

/* Lists a node's links in `links`, which has room for one for each host. Gives their number. */
int tree_links(const network_tree *tree, int node, int *links);

/* Seen from `node`: the other end of one of its links, a host out there, and what can be sent that way. */
int tree_far_end(const network_tree *tree, int node, int link);
int tree_far_host(const network_tree *tree, int node, int link);
double tree_capacity(const network_tree *tree, int node, int link);

/* Parts these links of a switch from its others, by a new link. Each side must have two or more. Gives the new link. */
int tree_split(network_tree *tree, int node, const int *links, int count, link_figures figures);

/* Moves one link of a switch to the far end of another, `link`. If that leaves the switch only two, they become one. */
void tree_move_across(network_tree *tree, int node, int moved, int link);

/* Makes one switch of the two at the ends of a link. */
void tree_merge(network_tree *tree, int link);

/* It has no links below it yet, and the tree is not refreshed. Gives its number. */
int tree_add_switch(network_tree *tree, int parent, link_figures uplink);

#endif
