/* Checks what routes, host links and traces refer to, and records the routes. */
#include "platform/read/model.h"
#include "support/text.h"

enum { MOST_ERRORS_WITH_ADVICE = 20 };

typedef struct {
    machine *m;
    findings *found;
    bool names_are_missing; /* through an earlier error, so a name that is not found may be right */
    GHashTable *traces;
} linker;

static guint hash_route(gconstpointer key)
{
    const declared_route *r = key;
    return (guint)r->from * 2654435761U + (guint)r->to * 2 + r->is_bypass;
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

static bool is_split(const element *link) { return g_str_equal(element_value(link, "sharing_policy"), "SPLITDUPLEX"); }

static bool is_wireless(const element *link) { return g_str_equal(element_value(link, "sharing_policy"), "WIFI"); }

const element *find_link(const machine *m, const char *name)
{
    const element *link = g_hash_table_lookup(m->links, name);
    if (link || !(g_str_has_suffix(name, "_UP") || g_str_has_suffix(name, "_DOWN")))
        return link;
    g_autofree char *whole = g_strndup(name, strrchr(name, '_') - name);
    link = g_hash_table_lookup(m->links, whole);
    return link && is_split(link) ? link : NULL;
}

static void report_unknown(const linker *l, const element *e, const char *name, const char *noun, GHashTable *known)
{
    const char *typed = element_value(e, name);
    if (!*typed || l->names_are_missing)
        return;
    spelling guess = {.typed = typed};
    GHashTableIter each;
    g_hash_table_iter_init(&each, known);
    int left = l->found->error_count < MOST_ERRORS_WITH_ADVICE ? MOST_NAMES_TO_COMPARE : 0;
    for (gpointer candidate; left-- > 0 && g_hash_table_iter_next(&each, &candidate, NULL);)
        spelling_offer(&guess, candidate);
    g_autofree char *advice = spelling_advice(&guess, "declare it, or correct the name");
    found_error(l->found, element_place(e, name), "%s of <%s>: there is no %s '%s'; %s", name, e->tag, noun, typed,
                advice);
}

/* Gives the point that an attribute names, or -1. */
static int resolve_point(const linker *l, element *e, const char *name, bool wants_zone)
{
    const char *noun = wants_zone ? "zone" : "host or router";
    int index = find_point(l->m, element_value(e, name));
    if (index < 0 || !element_find(e, name)) {
        report_unknown(l, e, name, noun, l->m->point_numbers);
        return -1;
    }
    const point *p = point_at(l->m, index);
    if ((p->kind == POINT_ZONE) != wants_zone) {
        found_error(l->found, element_place(e, name),
                    "%s of <%s>: '%s' is not a %s; a <route> joins hosts and routers, and a "
                    "<zoneRoute> joins zones through gateways that are hosts or routers",
                    name, e->tag, p->name, noun);
        return -1;
    }
    element_set(l->m->doc, e, name, p->name);
    return index;
}

static bool is_inside(const zone *inner, const zone *outer)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner;
}

static void check_gateway(const linker *l, element *e, const char *name, const zone *owner)
{
    if (owner->shape.kind != SHAPE_FLAT && find_point(l->m, element_value(e, name)) < 0 && !l->names_are_missing) {
        found_error(l->found, element_place(e, name),
                    "%s: '%s' does not exist, since a %s cluster has no router; name one of its hosts", name,
                    element_value(e, name), element_value(owner->source, "topology"));
        return;
    }
    int index = resolve_point(l, e, name, false);
    const point *gateway = index < 0 ? NULL : point_at(l->m, index);
    if (gateway && element_is(e, "zoneRoute") && !is_inside(gateway->in, owner))
        found_error(l->found, element_place(e, name), "%s: '%s' is in zone '%s'; name a host or router inside '%s'",
                    name, gateway->name, gateway->in->name, owner->name);
}

/* Whether the name may be one that SimGrid makes up for a link of a cluster, cabinet or peer. */
static bool may_be_generated(const char *name)
{
    return strstr(name, "_link_") || g_str_has_suffix(name, "_backbone") ||
           (g_str_has_prefix(name, "link_") && (g_str_has_suffix(name, "_UP") || g_str_has_suffix(name, "_DOWN")));
}

static const element *resolve_link(const linker *l, element *e, const char *name)
{
    const element *link = find_link(l->m, element_value(e, name));
    if (link)
        return link;
    g_autofree char *plain = text_plain(element_value(e, name));
    if ((link = find_link(l->m, plain)))
        element_set(l->m->doc, e, name, plain);
    else if (may_be_generated(plain))
        l->m->needs_trial = true;
    else
        report_unknown(l, e, name, "link", l->m->links);
    return link;
}

/* True if a link is wireless. */
static bool check_hops(const linker *l, const element *route_element, const zone *z)
{
    bool wireless = false;
    if (!element_first(route_element) && !l->names_are_missing)
        found_error(l->found, route_element->at, "the route has no links; add a <link_ctn id=\"...\"/>");
    for (element *hop = element_first(route_element); hop; hop = element_next(hop)) {
        const element *link = resolve_link(l, hop, "id");
        if (!link)
            continue;
        const char *name = element_value(hop, "id");
        wireless |= is_wireless(link);
        bool needs_direction = is_split(link) && g_str_equal(name, element_value(link, "id"));
        if (needs_direction && element_number(hop, "direction") == 0) {
            found_error(l->found, hop->at, "link '%s' is SPLITDUPLEX; add direction=\"UP\" or \"DOWN\"", name);
        } else if (!needs_direction && element_number(hop, "direction") > 0) {
            found_note(l->found, hop->at, "link '%s' is not SPLITDUPLEX, so its direction is ignored", name);
            element_unset(hop, "direction");
        }
        /* SimGrid reads in one pass, so a link from elsewhere may come too late. */
        l->m->needs_trial |=
            link->at.file != z->source->at.file || link->at.line > hop->at.line || element_is(link, "backbone");
    }
    return wireless;
}

static void record_route(const linker *l, declared_route added)
{
    machine *m = l->m;
    declared_route back = {added.to, added.from, added.is_bypass, true, added.source};
    const declared_route *same = g_hash_table_lookup(m->routes, &added),
                         *opposite = g_hash_table_lookup(m->routes, &back);
    bool symmetrical = !added.is_bypass && !g_str_equal(element_value(added.source, "symmetrical"), "NO");
    if (same && !same->is_implied) {
        found_error(l->found, added.source->at, "the route from '%s' to '%s' is already given on line %d; keep one",
                    point_at(m, added.from)->name, point_at(m, added.to)->name, same->source->at.line);
        return;
    }
    /* SimGrid aborts when it derives a way back that the file also gives. */
    if (opposite && (same || symmetrical)) {
        found_note(l->found, added.source->at,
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

static bool is_own_point(const linker *l, const element *e, const char *name, int index, const zone *z)
{
    const point *p = point_at(l->m, index);
    if (p->in != z)
        found_error(l->found, element_place(e, name),
                    "%s of <%s>: '%s' is not directly in zone '%s'; move the <%s> to the zone that holds it", name,
                    e->tag, p->name, z->name, e->tag);
    return p->in == z;
}

static void check_route(const linker *l, const zone *z, element *e)
{
    bool joins_zones = element_is(e, "zoneRoute") || element_is(e, "bypassZoneRoute");
    declared_route added = {resolve_point(l, e, "src", joins_zones), resolve_point(l, e, "dst", joins_zones),
                            g_str_has_prefix(e->tag, "bypass"), false, e};
    if (check_hops(l, e, z) && added.from >= 0)
        point_at(l->m, added.from)->is_wireless = true;
    if (joins_zones && added.from >= 0)
        check_gateway(l, e, "gw_src", point_at(l->m, added.from)->as_zone);
    if (joins_zones && added.to >= 0)
        check_gateway(l, e, "gw_dst", point_at(l->m, added.to)->as_zone);
    if (added.from < 0 || added.to < 0)
        return;
    if (joins_zones && added.from == added.to) { /* old files have these; no message takes them, and SimGrid aborts */
        e->dropped = true;
        return;
    }
    l->m->needs_trial |= added.is_bypass;
    if (!added.is_bypass && !(is_own_point(l, e, "src", added.from, z) && is_own_point(l, e, "dst", added.to, z)))
        return;
    bool is_star = z->routing == ROUTING_CLUSTER || z->routing == ROUTING_VIVALDI;
    if (z->routing <= ROUTING_DIJKSTRA_CACHE || added.is_bypass || (is_star && added.from == added.to))
        record_route(l, added);
    else
        found_error(l->found, e->at,
                    "a zone with routing=\"%s\" takes no <%s>; use Full, Floyd or Dijkstra routing in zone '%s'",
                    element_value(z->source, "routing"), e->tag, z->name);
}

static void check_host_link(const linker *l, const zone *z, element *e)
{
    if (z->routing != ROUTING_CLUSTER) {
        found_note(l->found, e->at, "SimGrid ignores <host_link> outside a zone with routing=\"Cluster\"");
        e->not_simulated = true;
        return;
    }
    int index = resolve_point(l, e, "id", false);
    bool wireless = false;
    for (const char *const *name = (const char *const[]){"up", "down", NULL}; *name; name++) {
        const element *link = resolve_link(l, e, *name);
        wireless |= link && is_wireless(link);
        if (link && is_split(link) && g_str_equal(element_value(e, *name), element_value(link, "id"))) {
            g_autofree char *half = g_strconcat(element_value(link, "id"), **name == 'u' ? "_UP" : "_DOWN", NULL);
            element_set(l->m->doc, e, *name, half);
        }
    }
    if (index < 0 || !is_own_point(l, e, "id", index, z))
        return;
    point *p = point_at(l->m, index);
    if (p->host_link || !element_is(p->source, "host"))
        found_error(l->found, e->at, "'%s' is no <host>, or has its links already; remove this <host_link>", p->name);
    p->host_link = e;
    p->is_wireless = wireless;
}

static void check_trace_connection(const linker *l, element *e)
{
    if (!g_hash_table_contains(l->traces, element_value(e, "trace")))
        report_unknown(l, e, "trace", "trace", l->traces);
    const char *kind = element_value(e, "kind");
    if (!*kind || g_str_equal(kind, "HOST_AVAIL") || g_str_equal(kind, "SPEED"))
        resolve_point(l, e, "element", false);
    else
        resolve_link(l, e, "element");
}

static void check_references(const linker *l, const element *parent, const zone *z)
{
    for (element *e = element_first(parent); e; e = element_next(e))
        if (z && (element_is(e, "route") || g_str_has_suffix(e->tag, "Route")))
            check_route(l, z, e);
        else if (z && element_is(e, "host_link"))
            check_host_link(l, z, e);
        else if (element_is(e, "trace_connect"))
            check_trace_connection(l, e);
}

/* Also collects the traces. True if an error has kept some hosts, routers or links from getting their names. */
static bool survey(const element *parent, GHashTable *traces)
{
    bool missing = false;
    for (const element *e = parent->children; e; e = e->next) {
        if (element_is(e, "trace"))
            g_hash_table_add(traces, (gpointer)element_value(e, "id"));
        if (e->dropped)
            missing |= element_is(e, "zone") || element_is(e, "cluster");
        else
            missing |= survey(e, traces) || (element_is(e, "cabinet") && !(element_number(e, "radical") > 0));
    }
    return missing;
}

void build_routes(machine *m, findings *found)
{
    g_autoptr(GHashTable) traces = g_hash_table_new(g_str_hash, g_str_equal);
    bool names_are_missing = survey(m->doc->root, traces) || !m->hosts->len;
    linker l = {m, found, names_are_missing, traces};
    check_references(&l, m->doc->root, NULL);
    for (guint i = 0; i < m->zones->len; i++) {
        const zone *z = m->zones->pdata[i];
        check_references(&l, z->source, z);
    }
}
