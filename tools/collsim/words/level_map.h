/* A job's ranks among the machine's levels, with the names that people give those: host, switch, chassis. */
#ifndef COLLSIM_WORDS_LEVEL_MAP_H
#define COLLSIM_WORDS_LEVEL_MAP_H

#include "placement/rank_layout.h"
#include "study/study.h"

typedef struct {
    const char *name; /* of one of its groups */
    int groups;       /* that hold ranks */
    int *group_of;    /* by rank; groups are numbered in the machine's order */
} named_level;

typedef struct {
    const machine *machine;
    const machine_costs *costs;
    placement placement;
    layout *layout;
    int level_count;
    named_level *levels; /* as a lineup counts them (topology/layout.h): hosts first, and one group last */
    named_level ranks;   /* each rank alone, as the level below the hosts */
} level_map;

/* It copies the placement. The machine and the costs outlive it. */
level_map *level_map_new(const machine *m, const machine_costs *costs, const placement *placed, GError **error);
level_map *level_map_of_study(const study *s, int ranks, GError **error);
void level_map_free(level_map *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(level_map, level_map_free)

/* The lowest level that has both ranks in one group. */
int level_between(const level_map *map, int a, int b);

/* The level whose groups a level joins. */
static inline const named_level *level_below(const level_map *map, int level)
{
    return level == 0 ? &map->ranks : &map->levels[level - 1];
}

/* "inside a host", "between hosts of a switch" or "between switches". */
char *reach_words(const level_map *map, int level);

/* "256 ranks on 64 hosts in 8 switches". */
char *extent_words(const level_map *map);

#endif
