/* Finds the zones, hosts, routers and links of a platform. */
#include "platform/read/model.h"
#include "platform/read/radical.h"
#include "platform/read/values.h"
#include "support/text.h"
#include "support/units.h"

#include <math.h>

int find_point(const machine *m, const char *name)
{
    int number = GPOINTER_TO_INT(g_hash_table_lookup(m->point_numbers, name));
    if (number)
        return number - 1;
    g_autofree char *plain = text_plain(name);
    number = GPOINTER_TO_INT(g_hash_table_lookup(m->point_numbers, plain));
    return (number ? number : GPOINTER_TO_INT(g_hash_table_lookup(m->plain_names, plain))) - 1;
}

/* False if the name is taken. */
static bool add_point(machine *m, netpoint added, findings *found)
{
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(m->point_numbers, added.name)) - 1;
    if (earlier >= 0) {
        const element *other = point_at(m, earlier)->source;
        if (other == added.source)
            found_error(found, element_place(other, "radical"),
                        "the radical gives host '%s' twice; list each number once", added.name);
        else if (*added.name)
            found_error(
                found, added.source->at,
                "the name '%s' is already used by the <%s> at %s:%d; hosts, routers and zones each need their own",
                added.name, other->tag, other->at.file, other->at.line);
        return false;
    }
    int index = (int)m->points->len;
    added.host = added.kind == POINT_HOST ? (int)m->hosts->len : -1;
    if (added.kind == POINT_HOST)
        g_array_append_val(m->hosts, index);
    g_array_append_val(m->points, added);
    g_hash_table_insert(m->point_numbers, (gpointer)added.name, GINT_TO_POINTER(index + 1));
    if (!g_str_is_ascii(added.name) || *added.name == ' ' || g_str_has_suffix(added.name, " "))
        g_hash_table_insert(m->plain_names, text_plain(added.name), GINT_TO_POINTER(index + 1));
    return true;
}

static void add_named(machine *m, zone *z, const element *e, point_kind kind, findings *found)
{
    add_point(m, (netpoint){.name = element_value(e, "id"), .source = e, .in = z, .kind = kind}, found);
}

static void add_numbered_hosts(machine *m, zone *z, const element *e, findings *found)
{
    const char *prefix = element_value(e, "prefix"), *suffix = element_value(e, "suffix");
    g_autoptr(GArray) ranges = radical_parse(element_value(e, "radical"), NULL);
    if (!ranges || isnan(element_number(e, "prefix") + element_number(e, "suffix")))
        return;
    char name[2 * LONGEST_NAME + sizeof "2147483647"];
    for (guint i = 0; i < ranges->len; i++)
        for (number_range left = g_array_index(ranges, number_range, i); left.first <= left.last; left.first++) {
            g_snprintf(name, sizeof name, "%s%d%s", prefix, left.first, suffix);
            netpoint host = {
                .name = g_string_chunk_insert(m->doc->strings, name), .source = e, .in = z, .kind = POINT_HOST};
            if (!add_point(m, host, found))
                return;
        }
}

static void add_link(machine *m, const element *e, findings *found)
{
    const char *name = element_value(e, "id");
    const element *earlier = g_hash_table_lookup(m->links, name);
    if (earlier && *name)
        found_error(found, e->at, "link '%s' is already declared at %s:%d; rename one", name, earlier->at.file,
                    earlier->at.line);
    else
        g_hash_table_insert(m->links, (gpointer)name, (gpointer)e);
    m->needs_trial |=
        g_str_equal(element_value(e, "sharing_policy"), "WIFI") || strchr(element_value(e, "bandwidth"), ',');
}

static void read_shape(machine *m, zone *z, findings *found)
{
    element *e = z->source;
    if (isnan(element_number(e, "topology")))
        return;
    g_autoptr(GError) error = NULL;
    file_line at = element_place(e, "topo_parameters");
    double hosts = element_number(e, "radical");
    if (!shape_parse((shape_kind)element_number(e, "topology"), element_value(e, "topo_parameters"), &z->shape,
                     &error)) {
        found_error(found, at, "topo_parameters of <cluster>: %s", error->message);
    } else if (z->shape.kind == SHAPE_FLAT) {
        if (element_find(e, "topo_parameters"))
            found_note(found, at,
                       "topo_parameters has no effect without topology=\"TORUS\", \"FAT_TREE\" or \"DRAGONFLY\"");
    } else if (hosts > 0 && hosts != z->shape.hosts) {
        found_error(
            found, at,
            "the radical gives %.0f hosts, but this %s with topo_parameters=\"%s\" has %d places; make them equal",
            hosts, element_value(e, "topology"), element_value(e, "topo_parameters"), z->shape.hosts);
    } else {
        g_autofree char *parameters = shape_parameters(&z->shape);
        element_set(m->doc, e, "topo_parameters", parameters);
        if (element_number(e, "bb_bw") > 0)
            found_note(found, element_place(e, "bb_bw"), "bb_bw has no effect, since a %s has no backbone",
                       element_value(e, "topology"));
        m->needs_trial |= element_number(e, "limiter_link") > 0; /* the names of its limiters may collide */
    }
}

/* With a latency alone, SimGrid makes a link that carries nothing. */
static void check_optional_link(const element *e, const char *bandwidth, const char *latency, findings *found)
{
    if (element_number(e, latency) > 0 && element_number(e, bandwidth) == 0)
        found_error(found, element_place(e, latency),
                    "%s needs a %s above zero, or messages never arrive; add it, or remove %s", latency, bandwidth,
                    latency);
    else if (element_find(e, bandwidth) && element_number(e, bandwidth) == 0)
        found_note(found, element_place(e, bandwidth), "%s is zero, which means that there is no such link", bandwidth);
}

static void fill_cluster(machine *m, zone *z, findings *found)
{
    const element *e = z->source;
    read_shape(m, z, found);
    check_optional_link(e, "loopback_bw", "loopback_lat", found);
    add_numbered_hosts(m, z, e, found);
    if (element_number(e, "topology") > SHAPE_FLAT)
        return;
    check_optional_link(e, "bb_bw", "bb_lat", found);
    g_autofree char *usual =
        g_strconcat(element_value(e, "prefix"), z->name, "_router", element_value(e, "suffix"), NULL);
    const char *name =
        element_find(e, "router_id") ? element_value(e, "router_id") : g_string_chunk_insert(m->doc->strings, usual);
    add_point(m, (netpoint){.name = name, .source = e, .in = z, .kind = POINT_ROUTER}, found);
}

static bool has_routing(const zone *z, const element *e, routing needed, const char *name, findings *found)
{
    if (z->routing != needed && !isnan(element_number(z->source, "routing")))
        found_error(found, e->at,
                    "<%s> only works in a zone with routing=\"%s\"; change the routing of zone '%s', or move it",
                    e->tag, name, z->name);
    return z->routing == needed;
}

static void add_host(machine *m, zone *z, const element *e, findings *found)
{
    add_named(m, z, e, POINT_HOST, found);
    if (element_find(e, "speed") && element_number(e, "pstate") >= element_number(e, "speed"))
        found_error(found, element_place(e, "pstate"), "pstate %s is not among the host's speeds, which count from 0",
                    element_value(e, "pstate"));
    if (z->routing == ROUTING_VIVALDI && !element_find(e, "coordinates"))
        found_error(found, e->at, "a host in a Vivaldi zone needs coordinates; add them");
}

static void add_backbone(machine *m, zone *z, const element *e, findings *found)
{
    if (z->backbone)
        found_error(found, e->at, "zone '%s' already has a backbone on line %d; keep one", z->name,
                    z->backbone->at.line);
    if (has_routing(z, e, ROUTING_CLUSTER, "Cluster", found))
        z->backbone = e;
    add_link(m, e, found);
}

static void add_zone(machine *m, zone *parent, element *e, findings *found);

static void fill_zone(machine *m, zone *z, findings *found)
{
    const element *inner_zone = NULL, *leaf = NULL, *peer = NULL;
    for (element *e = element_first(z->source); e; e = element_next(e)) {
        if (element_is(e, "link")) {
            add_link(m, e, found);
        } else if (element_is(e, "host")) {
            leaf = e;
            add_host(m, z, e, found);
        } else if (element_is(e, "router")) {
            leaf = e;
            add_named(m, z, e, POINT_ROUTER, found);
        } else if (element_is(e, "zone") || element_is(e, "cluster")) {
            inner_zone = e;
            add_zone(m, z, e, found);
        } else if (element_is(e, "cabinet")) {
            has_routing(z, e, ROUTING_CLUSTER, "Cluster", found);
            leaf = e;
            add_numbered_hosts(m, z, e, found);
        } else if (element_is(e, "peer")) {
            has_routing(z, e, ROUTING_VIVALDI, "Vivaldi", found);
            peer = e;
            add_named(m, z, e, POINT_HOST, found);
            if (element_number(e, "lat") > 0)
                found_note(found, e->at, "SimGrid ignores the lat of a <peer>; the third coordinate gives its latency");
        } else if (element_is(e, "backbone")) {
            add_backbone(m, z, e, found);
        }
    }
    z->has_zones = inner_zone;
    const element *other = inner_zone ? inner_zone : peer;
    if (leaf && other)
        found_error(found, leaf->at,
                    "SimGrid cannot mix <%s> and <%s> in one zone; put each kind in a <zone> of its own inside '%s'",
                    leaf->tag, other->tag, z->name);
    m->needs_trial |= z->routing == ROUTING_WIFI;
}

static void add_zone(machine *m, zone *parent, element *e, findings *found)
{
    zone *z = g_new(zone, 1);
    double routing_number = element_number(e, "routing");
    *z = (zone){.source = e,
                .name = element_value(e, "id"),
                .parent = parent,
                .is_cluster = element_is(e, "cluster"),
                .first_host = (int)m->hosts->len};
    if (z->is_cluster)
        z->routing = ROUTING_CLUSTER;
    else
        z->routing = isnan(routing_number) ? ROUTING_FULL : (routing)routing_number;
    g_ptr_array_add(m->zones, z);
    add_point(m, (netpoint){.name = z->name, .source = e, .in = parent, .as_zone = z, .kind = POINT_ZONE}, found);
    if (z->is_cluster)
        fill_cluster(m, z, found);
    else
        fill_zone(m, z, found);
    z->host_count = (int)m->hosts->len - z->first_host;
}

/* Counts before any name is made, so that too many are refused at once. Gives the element that passes the limit. */
static const element *count_hosts(const element *parent, double *hosts)
{
    for (element *e = element_first(parent); e; e = element_next(e)) {
        *hosts += element_is(e, "host") || element_is(e, "peer") ? 1 : fmax(0, element_number(e, "radical"));
        const element *last = *hosts > MOST_HOSTS ? e : count_hosts(e, hosts);
        if (last)
            return last;
    }
    return NULL;
}

void build_zones(machine *m, findings *found)
{
    const element *root = m->doc->root;
    double hosts = 0;
    const element *last = count_hosts(root, &hosts);
    if (last) {
        found_error(found, last->at, "the platform has more than %d hosts, which is the limit", MOST_HOSTS);
        return;
    }
    for (element *e = element_first(root); e; e = element_next(e)) {
        if (!element_is(e, "zone") && !element_is(e, "cluster"))
            continue;
        if (m->zones->len)
            found_error(
                found, e->at,
                "a platform has one outermost zone; put '%s' and '%s' in a <zone>, with a <zoneRoute> between them",
                ((zone *)m->zones->pdata[0])->name, element_value(e, "id"));
        add_zone(m, NULL, e, found);
    }
    if (!m->hosts->len && !found->error_count)
        found_error(found, root->at, "the platform has no hosts; add a <cluster>, or a <zone> with <host> elements");
}
