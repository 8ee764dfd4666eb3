#include "platform/write/show.h"
#include "support/english.h"
#include "support/json_fields.h"
#include "support/units.h"

enum { HOSTS_NAMED = 8 };

static int count_at(const json_t *object, const char *key) { return (int)integer_at(object, key); }

char *summary_figure(const json_t *wire, const char *key)
{
    const json_t *number = json_object_get(wire, key);
    if (json_is_null(number))
        return g_strdup("unlimited");
    return (g_str_equal(key, "latency") ? format_duration : format_bandwidth)(json_number_value(number));
}

static void append_wire(GString *out, const char *label, const json_t *wire)
{
    if (!wire)
        return;
    g_autofree char *bandwidth = summary_figure(wire, "bandwidth"), *latency = summary_figure(wire, "latency");
    g_string_append_printf(out, "%s%s and %s", label, bandwidth, latency);
}

static void append_hosts(GString *out, const json_t *holder)
{
    int hosts = count_at(holder, "hosts");
    g_string_append_printf(out, "%d host%s", hosts, plural_s(hosts));
    if (*text_at(holder, "names"))
        g_string_append_printf(out, " %s of %s", text_at(holder, "names"), text_at(holder, "speed"));
    const json_t *names = json_object_get(holder, "host_names");
    for (size_t i = 0; i < json_array_size(names) && i <= HOSTS_NAMED; i++)
        g_string_append_printf(out, "%s%s", i ? ", " : " (",
                               i < HOSTS_NAMED ? json_string_value(json_array_get(names, i)) : "...");
    g_string_append(out, json_array_size(names) ? ")" : "");
    append_wire(out, "; links ", json_object_get(holder, "link"));
    append_wire(out, "; backbone ", json_object_get(holder, "backbone"));
    if (json_object_get(holder, "limiter")) {
        g_autofree char *limit = summary_figure(json_object_get(holder, "limiter"), "bandwidth");
        g_string_append_printf(out, "; limiter %s", limit);
    }
    append_wire(out, "; loopback ", json_object_get(holder, "loopback"));
    g_string_append_c(out, '\n');
}

static void append_zone(GString *out, const json_t *zone)
{
    int indent = 2 + 2 * count_at(zone, "depth");
    g_string_append_printf(out, "%*s%s: ", indent, "", text_at(zone, "name"));
    if (*text_at(zone, "routing"))
        g_string_append_printf(out, "%s routing, ", text_at(zone, "routing"));
    else if (*text_at(zone, "topo_parameters"))
        g_string_append_printf(out, "%s cluster %s, ", text_at(zone, "topology"), text_at(zone, "topo_parameters"));
    else
        g_string_append(out, "flat cluster, ");
    append_hosts(out, zone);
    const json_t *cabinets = json_object_get(zone, "cabinets");
    for (size_t i = 0; i < json_array_size(cabinets); i++) {
        g_string_append_printf(out, "%*scabinet %s: ", indent + 2, "", text_at(json_array_get(cabinets, i), "name"));
        append_hosts(out, json_array_get(cabinets, i));
    }
}

char *summary_span(const json_t *level, const char *key)
{
    g_autofree char *least = summary_figure(json_object_get(level, "least"), key),
                    *most = summary_figure(json_object_get(level, "most"), key);
    return g_str_equal(least, most) ? g_strdup(least) : g_strdup_printf("%s to %s", least, most);
}

char *summary_zones(const json_t *summary)
{
    GString *out = g_string_new(NULL);
    const json_t *zones = json_object_get(summary, "zones");
    for (size_t i = 0; i < json_array_size(zones); i++)
        append_zone(out, json_array_get(zones, i));
    return g_string_free(out, false);
}

char *summary_text(const json_t *summary)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%s: ", text_at(summary, "platform"));
    g_string_append_printf(out, "%d host%s\n\nZones\n", count_at(summary, "hosts"),
                           plural_s(count_at(summary, "hosts")));
    g_autofree char *zones = summary_zones(summary);
    g_string_append(out, zones);
    const json_t *levels = json_object_get(summary, "levels");

    g_string_append_printf(out, "\nLevels below the %s, each with its link upwards\n", text_at(summary, "top"));
    g_string_append_printf(out, "  depth    count  %-16s %-26s latency\n", "kind", "bandwidth");
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        g_autofree char *bandwidth = summary_span(level, "bandwidth"), *latency = summary_span(level, "latency");
        g_string_append_printf(out, "  %5d  %7d  %-16s %-26s %s\n", count_at(level, "depth"), count_at(level, "count"),
                               text_at(level, "kind"), bandwidth, latency);
    }
    append_wire(out, "  Inside a host: ", json_object_get(summary, "loopback"));

    g_string_append(out, "\n\nModel\n");
    json_t *model = json_object_get(summary, "model");
    for (void *each = json_object_iter(model); each; each = json_object_iter_next(model, each)) {
        const json_t *setting = json_object_iter_value(each);
        g_string_append_printf(out, "  %-29s %-8s %s\n", json_object_iter_key(each), text_at(setting, "from"),
                               text_at(setting, "value"));
    }
    return g_string_free(out, false);
}

char *route_text(const json_t *route)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "%s to %s", text_at(route, "from"), text_at(route, "to"));
    append_wire(out, ": ", route);
    const json_t *links = json_object_get(route, "links");
    for (size_t i = 0; i < json_array_size(links); i++) {
        const json_t *link = json_array_get(links, i);
        g_string_append_printf(out, "\n  %s", text_at(link, "name"));
        append_wire(out, ": ", link);
        g_string_append(out, json_is_true(json_object_get(link, "shared")) ? "" : ", not shared");
    }
    return g_string_free(g_string_append_c(out, '\n'), false);
}
