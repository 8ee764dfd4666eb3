/* Checks what routes, host links and traces refer to, and records the routes. */
#include "platform/read/resolver.h"

static guint hash_route(gconstpointer key)
{
    const guint spread = 2654435761U; /* Knuth's multiplier: 2^32 over the golden ratio */
    const declared_route *route = key;
    return (guint)route->from * spread + (guint)route->to * 2 + route->is_bypass;
}

static gboolean same_ends(gconstpointer a, gconstpointer b)
{
    const declared_route *x = a, *y = b;
    return x->from == y->from && x->to == y->to && x->is_bypass == y->is_bypass;
}

GHashTable *route_set_new(void) { return g_hash_table_new_full(hash_route, same_ends, g_free, NULL); }

const declared_route *find_route(const machine *m, int from, int to)
{
    const declared_route *bypass =
        g_hash_table_lookup(m->routes, &(declared_route){.from = from, .to = to, .is_bypass = true});
    return bypass ? bypass : g_hash_table_lookup(m->routes, &(declared_route){.from = from, .to = to});
}

static bool is_inside(const zone *inner, const zone *outer)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner;
}

static void check_gateway(const resolver *r, element *e, const char *name, const zone *owner)
{
    if (owner->shape.kind != SHAPE_FLAT && find_point(r->m, element_value(e, name)) < 0 && !r->names_are_missing) {
        found_error(r->found, element_place(e, name),
                    "%s: '%s' does not exist, since a %s cluster has no router; name one of its hosts", name,
                    element_value(e, name), element_value(owner->source, "topology"));
        return;
    }
    int index = resolve_point(r, e, name, false);
    const netpoint *gateway = index < 0 ? NULL : point_at(r->m, index);
    if (gateway && element_is(e, "zoneRoute") && !is_inside(gateway->in, owner))
        found_error(r->found, element_place(e, name), "%s: '%s' is in zone '%s'; name a host or router inside '%s'",
                    name, gateway->name, gateway->in->name, owner->name);
}

/* True if a link is wireless. */
static bool check_hops(const resolver *r, const element *route_element, const zone *z)
{
    bool wireless = false;
    if (!element_first(route_element) && !r->names_are_missing)
        found_error(r->found, route_element->at, "the route has no links; add a <link_ctn id=\"...\"/>");
    for (element *hop = element_first(route_element); hop; hop = element_next(hop)) {
        const element *link = resolve_link(r, hop, "id");
        if (!link)
            continue;
        const char *name = element_value(hop, "id");
        wireless |= link_is_wireless(link);
        bool needs_direction = link_is_split(link) && g_str_equal(name, element_value(link, "id"));
        if (needs_direction && element_number(hop, "direction") == 0) {
            found_error(r->found, hop->at, "link '%s' is SPLITDUPLEX; add direction=\"UP\" or \"DOWN\"", name);
        } else if (!needs_direction && element_number(hop, "direction") > 0) {
            found_note(r->found, hop->at, "link '%s' is not SPLITDUPLEX, so its direction is ignored", name);
            element_unset(hop, "direction");
        }
        /* SimGrid reads in one pass, so a link from elsewhere may come too late. */
        r->m->needs_trial |=
            link->at.file != z->source->at.file || link->at.line > hop->at.line || element_is(link, "backbone");
    }
    return wireless;
}

static void record_route(const resolver *r, declared_route added)
{
    machine *m = r->m;
    declared_route back = {
        .from = added.to, .to = added.from, .is_bypass = added.is_bypass, .is_implied = true, .source = added.source};
    const declared_route *same = g_hash_table_lookup(m->routes, &added),
                         *opposite = g_hash_table_lookup(m->routes, &back);
    bool symmetrical = !added.is_bypass && !g_str_equal(element_value(added.source, "symmetrical"), "NO");
    if (same && !same->is_implied) {
        found_error(r->found, added.source->at, "the route from '%s' to '%s' is already given on line %d; keep one",
                    point_at(m, added.from)->name, point_at(m, added.to)->name, same->source->at.line);
        return;
    }
    /* SimGrid aborts when it derives a way back that the file also gives. */
    if (opposite && (same || symmetrical)) {
        found_note(r->found, added.source->at,
                   "line %d gives the way back, so both routes are read as symmetrical=\"NO\"",
                   opposite->source->at.line);
        element_set(m->doc, opposite->source, "symmetrical", "NO");
    }
    if (symmetrical && (opposite || added.from == added.to))
        element_set(m->doc, added.source, "symmetrical", "NO");
    else if (symmetrical)
        g_hash_table_add(m->routes, g_memdup2(&back, sizeof back));
    g_hash_table_add(m->routes, g_memdup2(&added, sizeof added));
}

static bool is_own_point(const resolver *r, const element *e, const char *name, int index, const zone *z)
{
    const netpoint *p = point_at(r->m, index);
    if (p->in != z)
        found_error(r->found, element_place(e, name),
                    "%s of <%s>: '%s' is not directly in zone '%s'; move the <%s> to the zone that holds it", name,
                    e->tag, p->name, z->name, e->tag);
    return p->in == z;
}

static void check_route(const resolver *r, const zone *z, element *e)
{
    bool joins_zones = element_is(e, "zoneRoute") || element_is(e, "bypassZoneRoute");
    declared_route added = {.is_bypass = g_str_has_prefix(e->tag, "bypass"), .source = e};
    added.from = resolve_point(r, e, "src", joins_zones);
    added.to = resolve_point(r, e, "dst", joins_zones);
    if (check_hops(r, e, z) && added.from >= 0)
        point_at(r->m, added.from)->is_wireless = true;
    if (joins_zones && added.from >= 0)
        check_gateway(r, e, "gw_src", point_at(r->m, added.from)->as_zone);
    if (joins_zones && added.to >= 0)
        check_gateway(r, e, "gw_dst", point_at(r->m, added.to)->as_zone);
    if (added.from < 0 || added.to < 0)
        return;
    if (joins_zones && added.from == added.to) { /* old files have these; no message takes them, and SimGrid aborts */
        e->dropped = true;
        return;
    }
    r->m->needs_trial |= added.is_bypass;
    if (!added.is_bypass && !(is_own_point(r, e, "src", added.from, z) && is_own_point(r, e, "dst", added.to, z)))
        return;
    bool is_star = z->routing == ROUTING_CLUSTER || z->routing == ROUTING_VIVALDI;
    if (routing_lists_routes(z->routing) || added.is_bypass || (is_star && added.from == added.to))
        record_route(r, added);
    else
        found_error(r->found, e->at,
                    "a zone with routing=\"%s\" takes no <%s>; use Full, Floyd or Dijkstra routing in zone '%s'",
                    element_value(z->source, "routing"), e->tag, z->name);
}

/* Of a split link, a <host_link> must name one half. True if the link is wireless. */
static bool resolve_half(const resolver *r, element *e, const char *name, const char *suffix)
{
    const element *link = resolve_link(r, e, name);
    if (link && link_is_split(link) && g_str_equal(element_value(e, name), element_value(link, "id"))) {
        g_autofree char *half = g_strconcat(element_value(link, "id"), suffix, NULL);
        element_set(r->m->doc, e, name, half);
    }
    return link && link_is_wireless(link);
}

static void check_host_link(const resolver *r, const zone *z, element *e)
{
    if (z->routing != ROUTING_CLUSTER) {
        found_note(r->found, e->at, "SimGrid ignores <host_link> outside a zone with routing=\"Cluster\"");
        e->not_simulated = true;
        return;
    }
    int index = resolve_point(r, e, "id", false);
    bool is_up_wireless = resolve_half(r, e, "up", "_UP"), is_down_wireless = resolve_half(r, e, "down", "_DOWN");
    if (index < 0 || !is_own_point(r, e, "id", index, z))
        return;
    netpoint *p = point_at(r->m, index);
    if (p->host_link || !element_is(p->source, "host"))
        found_error(r->found, e->at, "'%s' is no <host>, or has its links already; remove this <host_link>", p->name);
    p->host_link = e;
    p->is_wireless = is_up_wireless || is_down_wireless;
}

static void check_trace_connection(const resolver *r, element *e)
{
    if (!g_hash_table_contains(r->traces, element_value(e, "trace")))
        report_unknown(r, e, "trace", "trace", r->traces);
    const char *kind = element_value(e, "kind");
    if (!*kind || g_str_equal(kind, "HOST_AVAIL") || g_str_equal(kind, "SPEED"))
        resolve_point(r, e, "element", false);
    else
        resolve_link(r, e, "element");
}

static void check_references(const resolver *r, const element *parent, const zone *z)
{
    for (element *e = element_first(parent); e; e = element_next(e))
        if (z && (element_is(e, "route") || g_str_has_suffix(e->tag, "Route")))
            check_route(r, z, e);
        else if (z && element_is(e, "host_link"))
            check_host_link(r, z, e);
        else if (element_is(e, "trace_connect"))
            check_trace_connection(r, e);
}

static void collect_traces(const element *parent, GHashTable *traces)
{
    for (const element *e = parent->children; e; e = e->next) {
        if (element_is(e, "trace"))
            g_hash_table_add(traces, (gpointer)element_value(e, "id"));
        if (!e->dropped)
            collect_traces(e, traces);
    }
}

/* Whether an error has kept some hosts, routers or links from getting their names. */
static bool has_lost_names(const element *parent)
{
    for (const element *e = parent->children; e; e = e->next) {
        bool is_lost_zone = e->dropped && (element_is(e, "zone") || element_is(e, "cluster"));
        bool is_empty_cabinet = !e->dropped && element_is(e, "cabinet") && !(element_number(e, "radical") > 0);
        if (is_lost_zone || is_empty_cabinet || (!e->dropped && has_lost_names(e)))
            return true;
    }
    return false;
}

void build_routes(machine *m, findings *found)
{
    g_autoptr(GHashTable) traces = g_hash_table_new(g_str_hash, g_str_equal);
    collect_traces(m->doc->root, traces);
    bool names_are_missing = has_lost_names(m->doc->root) || !m->hosts->len;
    resolver r = {m, found, names_are_missing, traces};
    check_references(&r, m->doc->root, NULL);
    for (guint i = 0; i < m->zones->len; i++) {
        const zone *z = m->zones->pdata[i];
        check_references(&r, z->source, z);
    }
}
