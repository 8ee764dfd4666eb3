#include "platform/derive/topology.h"

#include "platform/derive/network.h"

#include <jansson.h>

enum { SMALL_PAYLOAD = 8 }; /* bytes */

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

static void append_group(GString *out, const writer *w, int group)
{
    const network_node *node = node_at(w->net, group);
    g_string_append_printf(out, "%s\n  \"g%d\":{", group == w->net->root ? "" : ",", w->group_numbers[group]);
    if (node->parent >= 0) {
        g_string_append_printf(out, "\"in\":\"g%d\",", w->group_numbers[node->parent]);
        append_wire(out, w, "uplink", node->uplink);
    }
    if (w->first_hosts[group] >= 0)
        append_wire(g_string_append(out, node->parent >= 0 ? "," : ""), w, "links",
                    node_at(w->net, w->first_hosts[group])->uplink);
    for (int i = 0; node->torus && i < node->torus->levels; i++)
        g_string_append_printf(out, "%s%d", i ? "," : ",\"torus\":[", node->torus->size[i]);
    g_string_append(out, node->torus ? "]}" : "}");
}

static void append_host(GString *out, const writer *w, const char *name, int host)
{
    json_auto_t *string = json_string(name);
    g_autofree char *key = json_dumps(string, JSON_ENCODE_ANY);
    const network_node *node = node_at(w->net, host);
    const shape *torus = node_at(w->net, node->parent)->torus;
    int first = w->first_hosts[node->parent];
    wire usual = node_at(w->net, first)->uplink;
    bool is_usual =
        fabs(node->uplink.latency - usual.latency) <= 1e-9 * usual.latency && node->uplink.bandwidth == usual.bandwidth;
    g_string_append_printf(out, "\n  %s:%s\"g%d\"", key, torus || !is_usual ? "{\"in\":" : "",
                           w->group_numbers[node->parent]);
    if (!is_usual)
        append_wire(g_string_append_c(out, ','), w, "uplink", node->uplink);
    for (int i = 0, rest = host - first; torus && i < torus->levels; rest /= torus->size[i++])
        g_string_append_printf(out, "%s%d", i ? "," : ",\"at\":[", rest % torus->size[i]);
    g_string_append(out, torus ? "]}," : is_usual ? "," : "},");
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
    g_string_truncate(out, out->len - 1); /* the last comma */
    return g_string_free(g_string_append(out, "}}\n"), false);
}
