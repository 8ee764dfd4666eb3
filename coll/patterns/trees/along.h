/* Collectives along the trees of an algorithm's `tree` family. */
#ifndef COLL_PATTERNS_TREES_ALONG_H
#define COLL_PATTERNS_TREES_ALONG_H

#include "patterns/trees/family.h"

/* Reduces up the trees unless only the root has an input, and spreads down them unless only the root has an output.
 * It reads `segments`. An operator that does not commute needs subtrees of consecutive ranks. (sweep.c) */
void sweep_trees(schedule *s, const choice *chosen);

/* Moves a block for each rank up the tree if the root has the output, and else down it. (streams.c) */
void stream_blocks(schedule *s, const choice *chosen);

/* The catalog's rows. A scatter is a gather reversed, and a reduce a broadcast reversed, so each pair shares them. */
extern const algorithm block_tree_algorithms[], rooted_sweep_algorithms[];

#endif
