/* Turns any graph of switches into a forest. */
#ifndef COLLSIM_PLATFORM_IMPORT_MESHES_H
#define COLLSIM_PLATFORM_IMPORT_MESHES_H

#include "platform/import/graph.h"

/* Replaces each mesh (a biconnected component, such as the groups of a dragonfly) by a star, in which a member's edge
 * has the rate of all its edges in the mesh. The centre is the member that is above all the others, if there is one.
 * Otherwise it is a new node, at half its members' mean distance from each other, and its level is appended. */
graph *meshes_to_stars(const graph *g, GArray *levels, int *mesh_count);

#endif
