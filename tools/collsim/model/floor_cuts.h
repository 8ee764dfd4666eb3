/* What the links can carry across a border around a group of hosts. A group is a node of the layout. */
#ifndef COLLSIM_MODEL_FLOOR_CUTS_H
#define COLLSIM_MODEL_FLOOR_CUTS_H

#include "model/fabric.h"

typedef VECTOR(const network_path *) path_list;

typedef enum { INWARDS, OUTWARDS } direction;

bool group_holds(const layout *where, int group, int host);

/* Appends the paths between each of the group's hosts and each of the others. */
void add_crossing_paths(fabric *net, int group, direction way, path_list *crossing);

/* At least the bytes a second that these paths can carry together. */
double cut_rate(const fabric *net, const path_list *crossing);

/* The least time before a first byte can flow on any of these paths. */
double cut_delay(const fabric *net, const path_list *crossing);

/* Parts the hosts into the largest groups of at most `level`, and gives their number. */
int groups_at_level(const fabric *net, int level, int *groups);

#endif
