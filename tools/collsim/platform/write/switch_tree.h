/* Writes a tree of switches and hosts as an ordinary SimGrid platform. Only uplinks and backbones block.
 *
 *     g_autoptr(switch_tree) tree = switch_tree_new(usual_host, 300e-9);
 *     int top = switch_tree_add_switch(tree, "top", NO_SWITCH, (wire){0});
 *     int leaf = switch_tree_add_switch(tree, "leaf", top, (wire){500e-9, 50e9});
 *     switch_tree_add_host(tree, "n1", leaf, (wire){500e-9, 12.5e9}, NULL);
 *     g_autofree char *xml = switch_tree_xml(tree);
 */
#ifndef COLLSIM_PLATFORM_WRITE_SWITCH_TREE_H
#define COLLSIM_PLATFORM_WRITE_SWITCH_TREE_H

#include "platform/read/wire.h"

#include <glib.h>

enum { NO_SWITCH = -1 };

typedef struct {
    double speed; /* of each core, in flops */
    int cores;
    wire loopback; /* between its ranks */
} host_interior;

typedef struct switch_tree switch_tree;

/* `overhead` is the time that a rank spends to send or to receive a message. */
switch_tree *switch_tree_new(host_interior usual, double overhead);
void switch_tree_free(switch_tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(switch_tree, switch_tree_free)

/* Gives the switch's number. The first is the top, with NO_SWITCH above it; any other hangs from an earlier one. An
 * uplink's bandwidth is all its capacity in one direction, finite and above zero. Names may repeat. */
int switch_tree_add_switch(switch_tree *tree, const char *name, int above, wire uplink);

/* All traffic of the switch's own hosts shares this bandwidth. With 0, as at first, there is no such limit. */
void switch_tree_set_backbone(switch_tree *tree, int number, double bandwidth);

/* Each host has a name of its own, without spaces. `interior` is NULL for the usual one. */
void switch_tree_add_host(switch_tree *tree, const char *name, int above, wire uplink, const host_interior *interior);

/* A line for the comment at the head of the file. */
void switch_tree_add_remark(switch_tree *tree, const char *remark);

char *switch_tree_xml(const switch_tree *tree);

#endif
