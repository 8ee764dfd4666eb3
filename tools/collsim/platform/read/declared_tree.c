/* Recognises a platform that says it is a tree of switches, as write/switch_tree.c makes them. Its levels are then read
 * from the file, with no need to fit them to SimGrid's routes. */
#include "platform/read/model.h"

static bool claims_to_be_a_tree(const zone *outermost)
{
    for (const element *e = element_first(outermost->source); e; e = element_next(e))
        if (element_is(e, "prop") && g_str_equal(element_value(e, "id"), SWITCH_TREE_PROPERTY))
            return g_str_equal(element_value(e, "value"), "yes");
    return false;
}

static bool is_switch(const zone *z, const zone *outermost)
{
    return z->parent == outermost && z->routing == ROUTING_CLUSTER && !z->is_cluster && !z->has_zones;
}

static const netpoint *named_point(const machine *m, const element *e, const char *name)
{
    return point_at(m, find_point(m, element_value(e, name)));
}

/* One shared link, both ways, between two routers. */
static bool is_plain_uplink(const machine *m, const element *e)
{
    if (!element_is(e, "zoneRoute") || g_str_equal(element_value(e, "symmetrical"), "NO"))
        return false;
    const element *hop = element_first(e), *link = find_link(m, element_value(hop, "id"));
    return link && !element_next(hop) && !g_str_equal(element_value(link, "sharing_policy"), "FATPIPE") &&
           named_point(m, e, "gw_src")->kind == POINT_ROUTER && named_point(m, e, "gw_dst")->kind == POINT_ROUTER;
}

/* Each route must lead from a switch to an earlier one, which rules out cycles. */
static bool find_uplinks(machine *m, const zone *outermost)
{
    guint uplinks = 0;
    for (const element *e = element_first(outermost->source); e; e = element_next(e)) {
        if (!element_find(e, "src"))
            continue;
        if (!is_plain_uplink(m, e))
            return false;
        const netpoint *below = named_point(m, e, "src"), *above = named_point(m, e, "dst");
        if (above >= below || below->as_zone->uplink)
            return false;
        below->as_zone->uplink = e;
        below->as_zone->switch_above = above->as_zone;
        uplinks++;
    }
    guint switches = m->zones->len - 1;
    return uplinks + 1 == switches;
}

void find_declared_tree(machine *m, findings *found)
{
    const zone *outermost = m->zones->pdata[0];
    if (!claims_to_be_a_tree(outermost))
        return;
    bool is_tree = routing_chains_routes(outermost->routing);
    for (guint i = 1; i < m->zones->len; i++)
        is_tree = is_tree && is_switch(m->zones->pdata[i], outermost);
    m->is_declared_tree = is_tree && find_uplinks(m, outermost);
    if (!m->is_declared_tree)
        found_note(found, outermost->source->at,
                   "zone '%s' has " SWITCH_TREE_PROPERTY ", but is no plain tree of switches, so its levels are "
                   "derived from its routes",
                   outermost->name);
}
