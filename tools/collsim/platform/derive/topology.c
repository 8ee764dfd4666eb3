#include "platform/derive/topology.h"

#include "platform/derive/network.h"

#include <jansson.h>

typedef struct {
    const network *net;
    double latency_factor;
    int *group_numbers;
    int *first_hosts; /* the first that hangs directly from each group, or -1: its uplink is the group's `links` */
} writer;

static void append_wire(GString *out, const writer *w, const char *key, wire link)
{
    g_string_append_printf(out, "\"%s\":{\"latency\":%.9g", key, link.latency * w->latency_factor);
    if (isfinite(link.bandwidth))
        g_string_append_printf(out, ",\"bandwidth\":%.9g", link.bandwidth);
    g_string_append_c(out, '}');
}

/* Starts the next member of an object or array. */
static void separate(GString *out)
{
    if (!strchr("{[", out->str[out->len - 1]))
        g_string_append_c(out, ',');
}

static void append_list(GString *out, const char *key, const int *numbers, int count)
{
    g_string_append_printf(out, ",\"%s\":[", key);
    for (int i = 0; i < count; i++) {
        separate(out);
        g_string_append_printf(out, "%d", numbers[i]);
    }
    g_string_append_c(out, ']');
}

static void append_group(GString *out, const writer *w, int group)
{
    const network_node *node = node_at(w->net, group);
    separate(out);
    g_string_append_printf(out, "\n  \"g%d\":{", w->group_numbers[group]);
    if (node->parent >= 0) {
        g_string_append_printf(out, "\"in\":\"g%d\",", w->group_numbers[node->parent]);
        append_wire(out, w, "uplink", node->uplink);
    }
    if (node->parent >= 0 && node->cables > 1)
        g_string_append_printf(out, ",\"cables\":%d", node->cables);
    if (node->parent >= 0 && node->is_meshed)
        g_string_append(out, ",\"mesh\":true");
    if (w->first_hosts[group] >= 0) {
        separate(out);
        append_wire(out, w, "links", node_at(w->net, w->first_hosts[group])->uplink);
    }
    if (node->backbone > 0) {
        separate(out);
        g_string_append_printf(out, "\"backbone\":%.9g", node->backbone);
    }
    if (node->torus)
        append_list(out, "torus", node->torus->size, node->torus->levels);
    g_string_append_c(out, '}');
}

static bool is_same_wire(wire a, wire b)
{
    const double rounding = 1e-9; /* latencies that were fitted to routes differ by this share */
    return fabs(a.latency - b.latency) <= rounding * b.latency && a.bandwidth == b.bandwidth;
}

/* The first coordinate varies fastest. */
static void append_coordinates(GString *out, const shape *torus, int position)
{
    int coordinates[SHAPE_MOST_LEVELS];
    for (int i = 0; i < torus->levels; i++) {
        coordinates[i] = position % torus->size[i];
        position /= torus->size[i];
    }
    append_list(out, "at", coordinates, torus->levels);
}

static void append_host(GString *out, const writer *w, const char *name, int host)
{
    json_auto_t *string = json_string(name);
    g_autofree char *key = json_dumps(string, JSON_ENCODE_ANY);
    const network_node *node = node_at(w->net, host);
    const shape *torus = node_at(w->net, node->parent)->torus;
    int first = w->first_hosts[node->parent], group = w->group_numbers[node->parent];
    bool is_usual = is_same_wire(node->uplink, node_at(w->net, first)->uplink);
    separate(out);
    if (is_usual && !torus) {
        g_string_append_printf(out, "\n  %s:\"g%d\"", key, group);
        return;
    }
    g_string_append_printf(out, "\n  %s:{\"in\":\"g%d\"", key, group);
    if (!is_usual) {
        separate(out);
        append_wire(out, w, "uplink", node->uplink);
    }
    if (torus)
        append_coordinates(out, torus, host - first);
    g_string_append_c(out, '}');
}

char *machine_topology(const machine *m, const machine_costs *costs, const int *ranks_on_host, GError **error)
{
    g_autoptr(network) net = network_new(m, error);
    if (!net)
        return NULL;
    g_autofree int *group_numbers = g_new(int, net->nodes->len), *first_hosts = g_new(int, net->nodes->len);
    message_price price = costs_of_message(costs, SMALL_PAYLOAD, BETWEEN_HOSTS);
    writer w = {net, price.latency_factor, group_numbers, first_hosts};
    memset(first_hosts, -1, net->nodes->len * sizeof *first_hosts);
    for (int host = net->host_count - 1; host >= 0; host--)
        first_hosts[node_at(net, host)->parent] = host;

    GString *out = g_string_new("{\"format\":\"coll-topology\",\"version\":1,\n");
    g_string_append_printf(out, " \"overhead\":{\"send\":%.9g,\"receive\":%.9g},\n ", price.send, price.receive);
    append_wire(out, &w, "loopback", net->loopback);
    g_string_append(out, ",\n \"groups\":{");
    for (int node = net->root, groups = 0; node >= 0; node = network_next(net, node))
        if (node >= net->host_count) {
            group_numbers[node] = groups++;
            append_group(out, &w, node);
        }
    g_string_append(out, "},\n \"hosts\":{");
    for (int node = net->root; node >= 0; node = network_next(net, node))
        if (node < net->host_count && (!ranks_on_host || ranks_on_host[node]))
            append_host(out, &w, machine_host_name(m, node), node);
    return g_string_free(g_string_append(out, "}}\n"), false);
}
