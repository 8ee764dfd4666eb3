/* The figures of links. */
#include "platform/derive/link_groups.h"
#include "platform/read/cluster_levels.h"
#include "platform/read/settings.h"
#include "platform/write/draft.h"
#include "platform/write/vary.h"
#include "support/problem.h"

typedef enum { OF_BANDWIDTH, OF_LATENCY } link_figure;

static const char *const units[] = {[OF_BANDWIDTH] = "Bps", [OF_LATENCY] = "s"};

static void change_level(machine *draft, const link_group *group, link_figure which, figure_change *change)
{
    const zone *z = group->leveled;
    g_autoptr(GString) figures = g_string_new(NULL);
    for (int level = 0; level < cluster_level_count(z); level++) {
        wire link = cluster_level_link(z, level);
        double old = which == OF_BANDWIDTH ? link.bandwidth : link.latency;
        g_string_append_printf(figures, "%s" FIGURE_FORMAT "%s", level > 0 ? ";" : "",
                               level + 1 == group->level ? figure_changed(change, old) : old, units[which]);
    }
    const char *id = which == OF_BANDWIDTH ? LEVEL_BANDWIDTHS : LEVEL_LATENCIES;
    element *prop = cluster_property(z, id);
    prop = prop ? prop : draft_add_child(draft->doc, z->source, "prop");
    element_set(draft->doc, prop, "id", id);
    element_set(draft->doc, prop, "value", figures->str);
}

/* `whole`: its cluster's other levels change too, so that SimGrid's own attribute can say it. */
static bool change_group(machine *draft, const link_group *group, link_figure which, bool whole, figure_change *change,
                         GError **error)
{
    element *e = group->source;
    const char *name = which == OF_BANDWIDTH ? group->bandwidth : group->latency;
    if (element_find(e, which == OF_BANDWIDTH ? "bandwidth_file" : "latency_file"))
        return bad_input(error, "link '%s' takes its %s from a file, which would undo the change",
                         element_value(e, "id"), name);
    if (group->leveled &&
        (!whole || cluster_property(group->leveled, which == OF_BANDWIDTH ? LEVEL_BANDWIDTHS : LEVEL_LATENCIES))) {
        change_level(draft, group, which, change);
    } else if (name && !g_str_equal(element_value(e, "sharing_policy"), "WIFI")) {
        /* An attribute keeps its number until the draft is read again, so levels that share one change it once. */
        g_autofree char *text =
            g_strdup_printf(FIGURE_FORMAT "%s", figure_changed(change, element_number(e, name)), units[which]);
        element_set(draft->doc, e, name, text);
    }
    return true;
}

static int top_level(const GArray *groups)
{
    int top = 0;
    for (guint i = 0; i < groups->len; i++)
        top = MAX(top, g_array_index(groups, link_group, i).level);
    return top;
}

static bool is_named(const link_group *group, const char *links)
{
    return g_pattern_match_simple(links, element_value(group->source, "id"));
}

static bool is_chosen(const link_group *group, const figure_change *change, int top)
{
    const char *links = change->links;
    gint64 level;
    if (group->role == LOOPBACK_LINKS)
        return false;
    if (group->role == LIMITER_LINKS)
        return links ? g_str_equal(links, "limiter") : change->is_factor;
    if (!links)
        return true;
    if (g_ascii_string_to_signed(links, 10, 1, top, &level, NULL))
        return group->level == level;
    if (g_str_equal(links, "host") || g_str_equal(links, "top"))
        return group->level == (g_str_equal(links, "top") ? top : 1);
    if (g_str_equal(links, "switch"))
        return group->level > 1;
    return (g_str_equal(links, "backbone") && group->role == BACKBONE_LINKS) || is_named(group, links);
}

static bool vary_links(machine *draft, link_figure which, figure_change *change, GError **error)
{
    g_autoptr(GArray) groups = machine_link_groups(draft);
    int top = top_level(groups);
    for (guint i = 0; i < groups->len; i++) {
        const link_group *group = &g_array_index(groups, link_group, i);
        bool whole = !change->links || is_named(group, change->links);
        if (is_chosen(group, change, top) && !change_group(draft, group, which, whole, change, error))
            return false;
    }
    if (change->least <= change->most)
        return true;
    if (!change->links)
        return bad_input(error, "%s has no link with that figure", draft->path);
    return bad_input(error,
                     "%s has no links '%s'; give a level from 1 to %d, host, switch, top, backbone, or the id of a "
                     "link, cabinet or cluster",
                     draft->path, change->links, top);
}

bool vary_bandwidth(machine *draft, figure_change *change, GError **error)
{
    return vary_links(draft, OF_BANDWIDTH, change, error);
}

static void scale_coordinates(machine *draft, element *parent, figure_change *change)
{
    for (element *e = element_first(parent); e; e = element_next(e)) {
        g_auto(GStrv) numbers = g_strsplit(element_value(e, "coordinates"), " ", -1);
        g_autoptr(GString) scaled = g_string_new(NULL);
        for (char **number = numbers; *number; number++) {
            double milliseconds = g_ascii_strtod(*number, NULL);
            figure_changed(change, fabs(milliseconds) / 1000);
            g_string_append_printf(scaled, "%s" FIGURE_FORMAT, number > numbers ? " " : "",
                                   milliseconds * change->value);
        }
        if (scaled->len > 0)
            element_set(draft->doc, e, "coordinates", scaled->str);
    }
}

bool vary_latency(machine *draft, figure_change *change, GError **error)
{
    for (guint i = 0; i < draft->zones->len && !change->links; i++) {
        const zone *z = draft->zones->pdata[i];
        if (z->routing == ROUTING_VIVALDI && !change->is_factor)
            return bad_input(error, "the latencies of zone '%s' come from coordinates; give factors, such as 2x",
                             z->name);
        if (z->routing == ROUTING_VIVALDI)
            scale_coordinates(draft, z->source, change);
    }
    return vary_links(draft, OF_LATENCY, change, error);
}

/* Whether some host has the loopback that the settings give. */
static bool uses_usual_loopback(const machine *m, machine_model model)
{
    for (int host = 0; host < machine_host_count(m); host++) {
        const zone *z = host_point(m, host)->in;
        int index = point_of_host(m, host);
        if (z->is_cluster ? model == MODEL_DEFAULT && !element_find(z->source, "loopback_bw")
                          : routing_lists_routes(z->routing) && !find_route(m, index, index))
            return true;
    }
    return false;
}

static bool vary_loopback(machine *draft, link_figure which, figure_change *change, GError **error)
{
    g_autoptr(GArray) groups = machine_link_groups(draft);
    for (guint i = 0; i < groups->len; i++) {
        const link_group *group = &g_array_index(groups, link_group, i);
        if (group->role == LOOPBACK_LINKS && !change_group(draft, group, which, true, change, error))
            return false;
    }
    if (uses_usual_loopback(draft, change->model)) {
        const char *key = which == OF_BANDWIDTH ? "network/loopback-bw" : "network/loopback-lat";
        g_autofree char *text =
            g_strdup_printf(FIGURE_FORMAT, figure_changed(change, settings_number(draft->settings, key)));
        draft_set_setting(draft, key, text);
    }
    return change->least <= change->most ||
           bad_input(error, "the hosts of %s have no loopback; their own messages cross the network", draft->path);
}

bool vary_loopback_bandwidth(machine *draft, figure_change *change, GError **error)
{
    return vary_loopback(draft, OF_BANDWIDTH, change, error);
}

bool vary_loopback_latency(machine *draft, figure_change *change, GError **error)
{
    return vary_loopback(draft, OF_LATENCY, change, error);
}
