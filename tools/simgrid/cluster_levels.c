#include "simgrid/cluster_levels.h"

#include "simgrid/bindings.h"

#include <glib.h>
#include <simgrid/host.h>
#include <simgrid/link.h>

enum { NO_LEVEL = -1 };

/* A fat tree's links are made level by level. The next level starts when this one's first parent is the child. */
typedef struct {
    int level;
    long first_parent;
} climb;

/* From 0. Loopbacks and limiters have none. */
static int level_of(const char *name, climb *tree)
{
    static const char *const dragonfly[] = {"local_link_from_router_", "green_link_in_chassis_", "black_link_in_group_",
                                            "blue_link_between_group_"};
    static const char fat_tree[] = "link_from_"; /* and then CHILD_PARENT */
    for (int level = 0; level < (int)G_N_ELEMENTS(dragonfly); level++)
        if (g_str_has_prefix(name, dragonfly[level]))
            return level;
    if (!g_str_has_prefix(name, fat_tree))
        return NO_LEVEL;
    char *rest;
    long child = strtol(name + strlen(fat_tree), &rest, 10), parent = strtol(rest + (*rest == '_'), NULL, 10);
    if (tree->level == NO_LEVEL || child == tree->first_parent)
        *tree = (climb){tree->level + 1, parent};
    return tree->level;
}

/* A cluster's hosts have its properties. */
static GStrv figures_of(const_sg_host_t host, const char *property)
{
    const char *text = sg_host_get_property_value(host, property);
    return g_strsplit(text ? text : "", ";", -1);
}

static void set_levels(const_sg_host_t host, sg_link_t *links, size_t count)
{
    g_auto(GStrv) bandwidths = figures_of(host, LEVEL_BANDWIDTHS), latencies = figures_of(host, LEVEL_LATENCIES);
    int with_bandwidth = (int)g_strv_length(bandwidths), with_latency = (int)g_strv_length(latencies);
    climb tree = {NO_LEVEL};
    double of_one_cable = 0;
    for (size_t i = 0; i < count && with_bandwidth + with_latency > 0; i++) {
        int level = level_of(sg_link_get_name(links[i]), &tree);
        if (level == NO_LEVEL)
            continue;
        /* A dragonfly makes one link of parallel cables. The first is a host's, which has one. */
        of_one_cable = of_one_cable > 0 ? of_one_cable : sg_link_get_bandwidth(links[i]);
        double cables = sg_link_get_bandwidth(links[i]) / of_one_cable;
        if (level < with_bandwidth)
            sg_link_set_bandwidth(links[i], cables * g_ascii_strtod(bandwidths[level], NULL));
        if (level < with_latency)
            sg_link_set_latency(links[i], g_ascii_strtod(latencies[level], NULL));
    }
}

void cluster_levels_install(void) { simgrid_on_zone_links(set_levels); }
