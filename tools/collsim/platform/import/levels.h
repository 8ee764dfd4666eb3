/* Merges the switches of a fat tree that do the same job, such as all the spines above one set of leaves. */
#ifndef COLLSIM_PLATFORM_IMPORT_LEVELS_H
#define COLLSIM_PLATFORM_IMPORT_LEVELS_H

#include "platform/import/graph.h"

typedef struct {
    graph *graph;     /* its edges add up the cables that traffic can use; nodes keep their numbers */
    int *merged_into; /* for each switch, the one that stands for it */
    int *level;       /* 0 for leaves, 1 for their spines, and so on */
    int shortcuts;    /* cables that were left out because they run sideways inside one fat tree */
} merged_levels;

merged_levels levels_merge(const graph *switches, const int *host_counts);
void merged_levels_clear(merged_levels *merged);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(merged_levels, merged_levels_clear)

#endif
