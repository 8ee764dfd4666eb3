#include "words/level_map.h"

#include "platform/derive/roles.h"
#include "support/english.h"
#include "support/problem.h"

/* The rank whose way to the top passes the most levels. */
static int deepest_rank(const layout *where)
{
    int best = 0, most = -1;
    for (int rank = 0; rank < where->ranks; rank++) {
        int rises = 0;
        for (int node = where->host[rank]; node != where->top; node = where->nodes[node].parent)
            rises += where->nodes[where->nodes[node].parent].level > where->nodes[node].level;
        if (rises > most) {
            best = rank;
            most = rises;
        }
    }
    return best;
}

static const char *torus_part(int dimensions) { return dimensions == 1 ? "row" : dimensions == 2 ? "plane" : "slab"; }

static bool name_levels(level_map *map, GError **error)
{
    const layout *where = map->layout;
    int rank = deepest_rank(where), node = where->host[rank];
    g_autoptr(GPtrArray) roles = machine_roles_above(map->machine, map->placement.host_of_rank[rank], error);
    map->levels[0].name = "host";
    for (guint i = 0; roles && i < roles->len && node != where->top; i++) {
        const layout_node *below = &where->nodes[node], *group = &where->nodes[below->parent];
        node = below->parent;
        for (int level = below->level + 1; level <= group->level; level++) {
            const char *name = level == group->level ? roles->pdata[i]
                               : group->dimensions   ? torus_part(level - below->level)
                                                     : "group";
            /* Switches stand on switches in a tree. */
            bool repeats = g_str_has_suffix(map->levels[level - 1].name, name);
            g_autofree char *numbered = g_strdup_printf("level-%d %s", level, name);
            map->levels[level].name = repeats ? g_intern_string(numbered) : name;
        }
    }
    return roles;
}

static named_level level_of(const lineup *row, int level, const char *name)
{
    named_level made = {name, 1, g_new(int, row->size)};
    for (int i = 0; i < row->size; i++) {
        made.groups += i > 0 && row->split[i] > level;
        made.group_of[row->rank[i]] = made.groups - 1;
    }
    return made;
}

level_map *level_map_new(const machine *m, const machine_costs *costs, const placement *placed, GError **error)
{
    g_autoptr(level_map) map = g_new0(level_map, 1);
    *map = (level_map){m, costs, {placed->ranks, g_memdup2(placed->host_of_rank, placed->ranks * sizeof(int))}};
    if (!(map->layout = placement_layout(m, costs, placed, error)))
        return NULL;
    lineup row = lineup_new(map->layout, 0, false);
    map->level_count = row.levels;
    map->levels = g_new0(named_level, row.levels);
    for (int level = 0; level < row.levels; level++)
        map->levels[level] = level_of(&row, level, "group");
    map->ranks = level_of(&row, -1, "rank");
    lineup_free(&row);
    return name_levels(map, error) ? g_steal_pointer(&map) : NULL;
}

level_map *level_map_of_study(const study *s, int ranks, GError **error)
{
    /* The study has printed the notes on its placement. */
    GPrintFunc printer = notes_mute();
    g_autoptr(placement) placed = placement_new(s->machine, &s->placement, ranks, error);
    notes_restore(printer);
    return placed ? level_map_new(s->machine, s->costs, placed, error) : NULL;
}

void level_map_free(level_map *map)
{
    if (!map)
        return;
    for (int level = 0; level < map->level_count; level++)
        g_free(map->levels[level].group_of);
    g_free(map->levels);
    g_free(map->ranks.group_of);
    g_free(map->placement.host_of_rank);
    layout_free(map->layout);
    g_free(map);
}

int level_between(const level_map *map, int a, int b)
{
    int level = 0;
    while (level + 1 < map->level_count && map->levels[level].group_of[a] != map->levels[level].group_of[b])
        level++;
    return level;
}

char *reach_words(const level_map *map, int level)
{
    if (level == 0)
        return g_strdup("inside a host");
    g_autofree char *members = plural_of(map->levels[level - 1].name);
    return map->levels[level].groups == 1 ? g_strdup_printf("between %s", members)
                                          : g_strdup_printf("between %s of a %s", members, map->levels[level].name);
}

char *extent_words(const level_map *map)
{
    GString *text = g_string_new(NULL);
    append_counted(text, map->ranks.groups, "rank");
    for (int level = 0; level == 0 || (level < map->level_count && map->levels[level].groups > 1); level++)
        append_counted(g_string_append(text, level == 0 ? " on " : " in "), map->levels[level].groups,
                       map->levels[level].name);
    return g_string_free(text, false);
}
