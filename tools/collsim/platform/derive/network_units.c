/* The tree inside a cluster, from the way SimGrid wires it. */
#include "platform/derive/network.h"
#include "platform/read/cluster_levels.h"

static const wire free_wire = {0, INFINITY};

static void hang_host(network *net, int host, int group, wire uplink)
{
    node_at(net, host)->parent = group;
    node_at(net, host)->uplink = uplink;
}

/* Each host, and each switch of a fat tree or dragonfly, passes no more than its limiter. */
static double limited(const zone *z, double bandwidth, double limiters)
{
    double limit = element_number(z->source, "limiter_link");
    return limit > 0 ? MIN(bandwidth, limit * limiters) : bandwidth;
}

static wire star_link(const machine *m, const zone *z, const netpoint *host)
{
    if (!element_is(host->source, "host"))
        return (wire){element_number(host->source, "lat"), limited(z, element_number(host->source, "bw"), 1)};
    const element *up = host->host_link ? find_link(m, element_value(host->host_link, "up")) : NULL;
    const element *down = host->host_link ? find_link(m, element_value(host->host_link, "down")) : NULL;
    if (!up || !down)
        return free_wire;
    return (wire){(element_number(up, "latency") + element_number(down, "latency")) / 2,
                  MIN(element_number(up, "bandwidth"), element_number(down, "bandwidth"))};
}

static int add_star(network *net, const machine *m, const zone *z)
{
    wire backbone = {element_number(z->source, "bb_lat"), element_number(z->source, "bb_bw")};
    if (z->backbone)
        backbone = (wire){element_number(z->backbone, "latency"), element_number(z->backbone, "bandwidth")};
    int top = network_add_group(net, -1, backbone.bandwidth > 0 ? "backbone" : "switch", free_wire);
    if (!g_str_equal(element_value(z->source, "bb_sharing_policy"), "FATPIPE"))
        node_at(net, top)->backbone = backbone.bandwidth;
    wire link = free_wire;
    for (int host = z->first_host; host < z->first_host + z->host_count; host++) {
        if (host == z->first_host || host_point(m, host)->source != host_point(m, host - 1)->source)
            link = star_link(m, z, host_point(m, host));
        hang_host(net, host, top,
                  (wire){link.latency + backbone.latency / 2,
                         MIN(link.bandwidth, backbone.bandwidth > 0 ? backbone.bandwidth : INFINITY)});
    }
    return top;
}

static int add_torus(network *net, const zone *z)
{
    int top = network_add_group(net, -1, "torus", free_wire);
    node_at(net, top)->torus = &z->shape;
    wire link = cluster_level_link(z, 0);
    for (int i = 0; i < z->host_count; i++)
        hang_host(net, z->first_host + i, top, (wire){link.latency, limited(z, link.bandwidth, 1)});
    return top;
}

/* Adds the children of a subtree, which are at `level`; hosts are at level 0. */
static void add_fat_subtrees(network *net, const zone *z, int parent, int level, int *next_host)
{
    const shape *s = &z->shape;
    double switches = 1; /* at the top of each child */
    for (int below = 0; below < level; below++)
        switches *= s->parents[below];
    wire uplink = cluster_level_link(z, level);
    uplink.bandwidth = limited(z, uplink.bandwidth * switches * s->parents[level] * s->cables[level], switches);
    for (int child = 0; child < s->size[level]; child++) {
        if (level == 0) {
            hang_host(net, (*next_host)++, parent, uplink);
            continue;
        }
        int group = network_add_group(net, parent, level == 1 ? "leaf switch" : "subtree", uplink);
        node_at(net, group)->cables = (int)MIN(switches * s->parents[level] * s->cables[level], z->host_count);
        add_fat_subtrees(net, z, group, level - 1, next_host);
    }
}

static int add_fat_tree(network *net, const zone *z)
{
    int top = network_add_group(net, -1, "fat tree", free_wire), next_host = z->first_host;
    add_fat_subtrees(net, z, top, z->shape.levels - 1, &next_host);
    return top;
}

/* A level of one adds no group. */
static int add_level(network *net, int parent, int siblings, const char *role, wire uplink)
{
    return siblings > 1 ? network_add_group(net, parent, role, uplink) : parent;
}

static int add_meshed_level(network *net, int parent, int siblings, const char *role, wire uplink, int cables)
{
    int added = add_level(net, parent, siblings, role, uplink);
    if (added != parent) {
        node_at(net, added)->cables = cables;
        node_at(net, added)->is_meshed = true;
    }
    return added;
}

/* Latencies are those of the longest route across each level: to another chassis, one hop in the chassis and one out
 * of it; to another group, both of those at each end and one between. */
static int add_dragonfly(network *net, const zone *z)
{
    const int *size = z->shape.size, *cables = z->shape.cables;
    int groups = size[DRAGONFLY_GROUPS], chassis = size[DRAGONFLY_CHASSIS], routers = size[DRAGONFLY_ROUTERS];
    wire link = cluster_level_link(z, 0), in_chassis = cluster_level_link(z, 1), in_group = cluster_level_link(z, 2),
         between_groups = cluster_level_link(z, 3);
    double to_group = between_groups.bandwidth * cables[DRAGONFLY_GROUPS];
    double to_all_chassis = in_group.bandwidth * cables[DRAGONFLY_CHASSIS] * (chassis - 1);
    double to_all_routers = in_chassis.bandwidth * cables[DRAGONFLY_ROUTERS] * (routers - 1);
    wire group_uplink = {
        (between_groups.latency + in_group.latency * (chassis > 1) + in_chassis.latency * (routers > 1)) / 2,
        limited(z, to_group * (groups - 1), groups - 1)};

    int top = network_add_group(net, -1, "dragonfly", free_wire), host = z->first_host;
    for (int g = 0; g < groups; g++) {
        int group = add_meshed_level(net, top, groups, "dragonfly group", group_uplink, groups - 1);
        for (int c = 0; c < chassis; c++) {
            /* Router r of a group's first chassis has the links to group r. */
            double out = to_all_chassis * routers + (c == 0 ? to_group * (groups - 1) : 0);
            int box = add_level(net, group, chassis, "chassis", (wire){in_group.latency / 2, limited(z, out, routers)});
            for (int r = 0; r < routers; r++) {
                bool is_gateway = c == 0 && r < groups && r != g;
                out = to_all_routers + to_all_chassis + (is_gateway ? to_group : 0);
                int router =
                    add_meshed_level(net, box, routers, "router", (wire){in_chassis.latency / 2, limited(z, out, 1)},
                                     routers - 1 + chassis - 1 + is_gateway);
                for (int n = 0; n < size[DRAGONFLY_HOSTS]; n++)
                    hang_host(net, host++, router, (wire){link.latency, limited(z, link.bandwidth, 1)});
            }
        }
    }
    return top;
}

/* Gives its top node. */
static int add_cluster(network *net, const machine *m, const zone *z)
{
    switch (z->shape.kind) {
    case SHAPE_TORUS:
        return add_torus(net, z);
    case SHAPE_FAT_TREE:
        return add_fat_tree(net, z);
    case SHAPE_DRAGONFLY:
        return add_dragonfly(net, z);
    default:
        return add_star(net, m, z);
    }
}

GArray *network_add_units(network *net, const machine *m)
{
    GArray *units = g_array_new(false, false, sizeof(unit));
    for (int host = 0; host < net->host_count;) {
        const zone *z = host_point(m, host)->in;
        unit added = {.top = host, .first_host = host, .last_host = host};
        if (z->routing == ROUTING_CLUSTER) {
            added.last_host = host + z->host_count - 1;
            added.top = add_cluster(net, m, z);
            node_at(net, added.top)->is_cluster = true;
        }
        for (int node = host; node != added.top; node = node_at(net, node)->parent)
            added.depth += node_at(net, node)->uplink.latency;
        g_array_append_val(units, added);
        host = added.last_host + 1;
    }
    return units;
}
