#include "platform/derive/link_groups.h"

#include "platform/read/cluster_levels.h"

enum { UNREACHED = G_MAXINT / 2, ONLY_TO_ITSELF = -1 };

typedef struct {
    const machine *machine;
    GArray *groups;
    GHashTable *levels; /* of each <link> that a route takes */
    GHashTable *routes; /* for each zone, an array of its declared_route */
    int *heights;       /* by point: the level of the last link on the way to it from the nearest host */
} finder;

static int level_of(const finder *f, const element *link)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(f->levels, link));
}

static void offer_level(const finder *f, const char *name, int level)
{
    const element *link = find_link(f->machine, name);
    int known = level_of(f, link);
    if (link && (known == 0 || (level > 0 && (known == ONLY_TO_ITSELF || level < known))))
        g_hash_table_insert(f->levels, (gpointer)link, GINT_TO_POINTER(level));
}

static int count_hops(const declared_route *route)
{
    int hops = 0;
    for (const element *hop = element_first(route->source); hop; hop = element_next(hop))
        hops++;
    return hops;
}

static bool lower(const finder *f, int index, int height)
{
    const zone *z = point_at(f->machine, index)->as_zone;
    if (height >= f->heights[index] || (z && z->host_count > 0))
        return false;
    f->heights[index] = height;
    return true;
}

/* Gives the highest level of the links that they take. */
static int follow_routes(const finder *f, const GPtrArray *routes)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = 0; i < routes->len; i++) {
            const declared_route *route = routes->pdata[i];
            changed |= lower(f, route->to, f->heights[route->from] + count_hops(route));
            changed |= lower(f, route->from, f->heights[route->to] + count_hops(route));
        }
    }
    int top = 0;
    for (guint i = 0; i < routes->len; i++) {
        const declared_route *route = routes->pdata[i];
        int from_start = f->heights[route->from] + 1, from_end = f->heights[route->to] + count_hops(route);
        for (const element *hop = element_first(route->source); hop; hop = element_next(hop)) {
            int level = route->from == route->to ? ONLY_TO_ITSELF : MIN(from_start, from_end);
            if (level < UNREACHED) {
                offer_level(f, element_value(hop, "id"), level);
                top = MAX(top, level);
            }
            from_start++;
            from_end--;
        }
    }
    return top;
}

static void add(const finder *f, link_group group) { g_array_append_val(f->groups, group); }

static int add_cluster(const finder *f, const zone *z)
{
    element *e = z->source;
    int top = cluster_level_count(z);
    bool is_leveled = z->shape.kind == SHAPE_FAT_TREE || z->shape.kind == SHAPE_DRAGONFLY;
    for (int level = 1; level <= top; level++)
        add(f, (link_group){e, "bw", "lat", is_leveled ? z : NULL, PLAIN_LINKS, level});
    if (z->shape.kind == SHAPE_FLAT && element_number(e, "bb_bw") > 0)
        add(f, (link_group){e, "bb_bw", "bb_lat", NULL, BACKBONE_LINKS, ++top});
    if (element_number(e, "limiter_link") > 0)
        add(f, (link_group){e, "limiter_link", NULL, NULL, LIMITER_LINKS});
    if (element_number(e, "loopback_bw") > 0)
        add(f, (link_group){e, "loopback_bw", "loopback_lat", NULL, LOOPBACK_LINKS});
    return top;
}

/* All but its <link>s, whose levels other zones' routes may yet decide. Gives its highest level. */
static int add_zone(const finder *f, const zone *z)
{
    int top = 0;
    for (element *e = element_first(z->source); e; e = element_next(e)) {
        if (element_is(e, "cabinet")) {
            add(f, (link_group){e, "bw", "lat", .level = 1});
        } else if (element_is(e, "peer")) {
            add(f, (link_group){e, "bw_in", .level = 1});
            add(f, (link_group){e, "bw_out", .level = 1});
        } else if (element_is(e, "host_link")) {
            offer_level(f, element_value(e, "up"), 1);
            offer_level(f, element_value(e, "down"), 1);
        } else if (element_is(e, "backbone")) {
            top = 2;
            add(f, (link_group){e, "bandwidth", "latency", NULL, BACKBONE_LINKS, top});
        } else {
            continue;
        }
        top = MAX(top, 1);
    }
    const GPtrArray *routes = g_hash_table_lookup(f->routes, z);
    int of_routes = routes ? follow_routes(f, routes) : 0;
    return MAX(top, of_routes);
}

static void sort_routes_by_zone(const finder *f)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, f->machine->routes);
    for (declared_route *route; g_hash_table_iter_next(&each, (gpointer *)&route, NULL);) {
        zone *z = point_at(f->machine, route->from)->in;
        if (!g_hash_table_contains(f->routes, z))
            g_hash_table_insert(f->routes, z, g_ptr_array_new());
        if (!route->is_implied)
            g_ptr_array_add(g_hash_table_lookup(f->routes, z), route);
    }
}

GArray *machine_link_groups(const machine *m)
{
    g_autoptr(GHashTable) levels = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) routes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autofree int *heights = g_new(int, m->points->len);
    finder f = {m, g_array_new(false, false, sizeof(link_group)), levels, routes, heights};
    for (int i = 0; i < (int)m->points->len; i++) {
        const netpoint *p = point_at(m, i);
        heights[i] = p->kind == POINT_HOST || (p->as_zone && p->as_zone->host_count > 0) ? 0 : UNREACHED;
    }
    sort_routes_by_zone(&f);
    /* From the innermost. A zone with hosts is as high as its highest link. */
    for (guint i = m->zones->len; i-- > 0;) {
        const zone *z = m->zones->pdata[i];
        int top = z->is_cluster ? add_cluster(&f, z) : add_zone(&f, z);
        for (const zone *around = z; around && z->host_count > 0; around = around->parent)
            heights[find_point(m, around->name)] = MAX(heights[find_point(m, around->name)], top);
    }
    for (guint i = 0; i < m->zones->len; i++)
        for (element *e = element_first(((const zone *)m->zones->pdata[i])->source); e; e = element_next(e))
            if (element_is(e, "link"))
                add(&f, (link_group){e, "bandwidth", "latency", NULL,
                                     level_of(&f, e) == ONLY_TO_ITSELF ? LOOPBACK_LINKS : PLAIN_LINKS,
                                     MAX(level_of(&f, e), 0)});
    return f.groups;
}
