#include "platform/derive/network.h"

#include "platform/read/settings.h"

int network_add_group(network *net, int parent, const char *role, wire uplink)
{
    network_node added = {.parent = parent, .first_child = -1, .next_sibling = -1, .uplink = uplink, .role = role};
    g_array_append_val(net->nodes, added);
    return (int)net->nodes->len - 1;
}

static void list_children(network *net)
{
    g_autofree int *last_child = g_new(int, net->nodes->len);
    g_autofree bool *listed = g_new0(bool, net->nodes->len);
    for (int host = 0; host < net->host_count; host++)
        for (int node = host; node != net->root && !listed[node]; node = node_at(net, node)->parent) {
            int parent = node_at(net, node)->parent;
            if (node_at(net, parent)->first_child < 0)
                node_at(net, parent)->first_child = node;
            else
                node_at(net, last_child[parent])->next_sibling = node;
            last_child[parent] = node;
            listed[node] = true;
        }
}

int network_next(const network *net, int node)
{
    if (node_at(net, node)->first_child >= 0)
        return node_at(net, node)->first_child;
    while (node != net->root && node_at(net, node)->next_sibling < 0)
        node = node_at(net, node)->parent;
    return node_at(net, node)->next_sibling;
}

wire route_wire(const machine *m, const element *route_element)
{
    wire sum = {0, INFINITY};
    for (element *hop = element_first(route_element); hop; hop = element_next(hop)) {
        const element *link = find_link(m, element_value(hop, "id"));
        if (link)
            sum = (wire){sum.latency + element_number(link, "latency"),
                         MIN(sum.bandwidth, element_number(link, "bandwidth"))};
    }
    return sum;
}

static wire find_loopback(const network *net, const machine *m, int host)
{
    const zone *z = host_point(m, host)->in;
    const declared_route *declared = find_route(m, point_of_host(m, host), point_of_host(m, host));
    if (declared)
        return route_wire(m, declared->source);
    if (element_number(z->source, "loopback_bw") > 0)
        return (wire){element_number(z->source, "loopback_lat"), element_number(z->source, "loopback_bw")};
    if (z->has_supplied_loopback || (z->routing != ROUTING_CLUSTER && z->routing != ROUTING_VIVALDI))
        return (wire){settings_number(m->settings, "network/loopback-lat"),
                      settings_number(m->settings, "network/loopback-bw")};

    /* Messages go out to the switch and back. */
    const network_node *leaf = node_at(net, host);
    double backbone = node_at(net, leaf->parent)->backbone;
    wire trip = {2 * leaf->uplink.latency, MIN(leaf->uplink.bandwidth, backbone > 0 ? backbone : INFINITY)};
    if (z->is_cluster && z->shape.kind == SHAPE_FLAT && element_number(z->source, "sharing_policy") > 0)
        trip.latency -= element_number(z->source, "lat"); /* one link serves both ways, and counts once */
    return trip;
}

/* Joins the switches as the file does. Each zone with hosts is a unit already. */
static void join_declared_switches(network *net, const machine *m)
{
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    for (guint i = 1; i < m->zones->len; i++) {
        const zone *z = m->zones->pdata[i];
        int group = z->host_count ? node_at(net, z->first_host)->parent
                                  : network_add_group(net, -1, "switch", (wire){0, INFINITY});
        g_hash_table_insert(groups, (gpointer)z, GINT_TO_POINTER(group));
        if (!z->switch_above) {
            net->root = group;
            continue;
        }
        node_at(net, group)->parent = GPOINTER_TO_INT(g_hash_table_lookup(groups, z->switch_above));
        node_at(net, group)->uplink = route_wire(m, z->uplink);
    }
}

network *network_new(const machine *m, GError **error)
{
    g_autoptr(network) net = g_new0(network, 1);
    net->host_count = machine_host_count(m);
    net->nodes = g_array_sized_new(false, false, sizeof(network_node), net->host_count + 1);
    for (int host = 0; host < net->host_count; host++)
        network_add_group(net, -1, "host", (wire){0, INFINITY});
    g_autoptr(GArray) units = network_add_units(net, m);
    if (m->is_declared_tree)
        join_declared_switches(net, m);
    else if (!network_join_units(net, m, units, error))
        return NULL;
    list_children(net);
    net->loopback = find_loopback(net, m, 0);
    return g_steal_pointer(&net);
}

void network_free(network *net)
{
    if (net)
        g_array_unref(net->nodes);
    g_free(net);
}
