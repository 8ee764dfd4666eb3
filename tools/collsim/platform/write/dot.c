/* Zones are boxes. A routed zone shows its routes, and a cluster its levels. */
#include "platform/derive/network.h"
#include "platform/write/show.h"
#include "support/units.h"

enum { MOST_HOSTS_DRAWN = 12 }; /* in a larger cluster, the hosts of each switch are one box */

typedef struct {
    const machine *m;
    const network *net;
    GString *out;
} picture;

/* Graphviz also expands backslashes and character references in a label. */
static void append_label(GString *out, const char *text)
{
    g_string_append(out, "label=\"");
    for (const char *at = text; *at; at++)
        if (*at == '&')
            g_string_append(out, "&amp;");
        else if (*at == '\n')
            g_string_append(out, "\\n");
        else if (*at == '"' || *at == '\\')
            g_string_append_printf(out, "\\%c", *at);
        else
            g_string_append_c(out, *at);
    g_string_append_c(out, '"');
}

/* Nodes are named 'p' and the number of a point, or 'n' and the number of a node of the network. */
typedef struct {
    char kind;
    int number;
} vertex;

static void draw_vertex(const picture *p, vertex v, const char *label, const char *outline)
{
    g_string_append_printf(p->out, "  %c%d [shape=%s, ", v.kind, v.number, outline);
    append_label(p->out, label);
    g_string_append(p->out, "];\n");
}

static void draw_edge(const picture *p, vertex from, vertex to, const wire *link, bool one_way)
{
    g_string_append_printf(p->out, "  %c%d -- %c%d [", from.kind, from.number, to.kind, to.number);
    if (link) {
        g_autofree char *bandwidth = format_bandwidth(link->bandwidth), *latency = format_duration(link->latency);
        g_string_append_printf(p->out, "label=\"%s\\n%s\"", isfinite(link->bandwidth) ? bandwidth : "unlimited",
                               latency);
    }
    g_string_append(p->out, one_way ? ", dir=forward];\n" : "];\n");
}

/* The node that holds all the hosts of a cluster. */
static int top_of(const picture *p, const zone *z)
{
    int top = z->first_host;
    while (!node_at(p->net, top)->is_cluster)
        top = node_at(p->net, top)->parent;
    return top;
}

static vertex vertex_of(const picture *p, int index)
{
    const netpoint *at = point_at(p->m, index);
    if (at->in->routing != ROUTING_CLUSTER || at->in->has_zones || !at->in->host_count)
        return (vertex){'p', index};
    if (at->host < 0)
        return (vertex){'n', top_of(p, at->in)};
    return (vertex){'n', at->in->host_count <= MOST_HOSTS_DRAWN ? at->host : node_at(p->net, at->host)->parent};
}

/* The end of the run of siblings that one element declares. */
static int last_host_like(const picture *p, int first)
{
    int last = first, next = node_at(p->net, first)->next_sibling;
    while (next >= 0 && next < p->net->host_count &&
           host_point(p->m, next)->source == host_point(p->m, first)->source) {
        last = next;
        next = node_at(p->net, next)->next_sibling;
    }
    return last;
}

static void draw_group(const picture *p, const zone *z, int group)
{
    const network_node *g = node_at(p->net, group);
    g_autofree char *backbone = g->backbone > 0 ? format_bandwidth(g->backbone) : NULL;
    g_autofree char *label =
        g_strjoin(" ", g->role, g->torus ? element_value(z->source, "topo_parameters") : backbone, NULL);
    draw_vertex(p, (vertex){'n', group}, label, "ellipse");
    for (int child = g->first_child; child >= 0; child = node_at(p->net, child)->next_sibling) {
        int first = child;
        const wire *uplink = &node_at(p->net, first)->uplink;
        if (child >= p->net->host_count) {
            draw_group(p, z, child);
        } else {
            if (z->host_count > MOST_HOSTS_DRAWN)
                child = last_host_like(p, first);
            g_autofree char *hosts = g_strdup_printf("%s to %s\n%d hosts", machine_host_name(p->m, first),
                                                     machine_host_name(p->m, child), child - first + 1);
            draw_vertex(p, (vertex){'n', first}, child > first ? hosts : machine_host_name(p->m, first),
                        child > first ? "box3d" : "box");
        }
        draw_edge(p, (vertex){'n', group}, (vertex){'n', first}, uplink, false);
    }
}

static void draw_zone(const picture *p, int index)
{
    const zone *z = point_at(p->m, index)->as_zone;
    bool is_cluster = z->routing == ROUTING_CLUSTER && !z->has_zones && z->host_count;
    g_string_append_printf(p->out, "subgraph cluster_%d {\n  ", index);
    append_label(p->out, z->name);
    g_string_append(p->out, ";\n");
    if (is_cluster)
        draw_group(p, z, top_of(p, z));
    for (const element *e = element_first(z->source); e && !is_cluster; e = element_next(e)) {
        int part = find_point(p->m, element_value(e, "id"));
        if (part < 0 || point_at(p->m, part)->source != e)
            continue;
        if (point_at(p->m, part)->as_zone)
            draw_zone(p, part);
        else
            draw_vertex(p, (vertex){'p', part}, element_value(e, "id"), element_is(e, "router") ? "ellipse" : "box");
    }
    g_string_append(p->out, "}\n");
}

static void draw_routes(const picture *p, const zone *z)
{
    for (const element *e = element_first(z->source); e; e = element_next(e)) {
        bool has_gateways = element_find(e, "gw_src");
        if (!element_find(e, "src") || g_str_equal(element_value(e, "src"), element_value(e, "dst")))
            continue;
        wire link = route_wire(p->m, e);
        draw_edge(p, vertex_of(p, find_point(p->m, element_value(e, has_gateways ? "gw_src" : "src"))),
                  vertex_of(p, find_point(p->m, element_value(e, has_gateways ? "gw_dst" : "dst"))), &link,
                  g_str_has_prefix(e->tag, "bypass") || g_str_equal(element_value(e, "symmetrical"), "NO"));
    }
}

char *machine_dot(const machine *m, GError **error)
{
    g_autoptr(network) net = network_new(m, error);
    if (!net)
        return NULL;
    picture p = {m, net, g_string_new("graph platform {\n  rankdir=LR;\n  edge [fontsize=9];\n")};
    draw_zone(&p, 0);
    for (guint i = 0; i < m->zones->len; i++)
        draw_routes(&p, m->zones->pdata[i]);
    return g_string_free(g_string_append(p.out, "}\n"), false);
}
