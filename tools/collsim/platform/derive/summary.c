#include "platform/derive/summary.h"

#include "platform/check/query.h"
#include "platform/derive/network.h"
#include "platform/read/settings.h"
#include "support/problem.h"

static const char *const model_keys[] = {"network/model",
                                         "surf/precision",
                                         "smpi/bw-factor",
                                         "smpi/lat-factor",
                                         "smpi/os",
                                         "smpi/ois",
                                         "smpi/or",
                                         "smpi/async-small-thresh",
                                         "smpi/send-is-detached-thresh",
                                         "network/crosstraffic",
                                         "network/TCP-gamma",
                                         "network/weight-S",
                                         "network/latency-factor",
                                         "network/bandwidth-factor"};

/* An unlimited bandwidth is null. */
static json_t *bandwidth_json(double bandwidth) { return isfinite(bandwidth) ? json_real(bandwidth) : json_null(); }

static json_t *wire_json(wire link)
{
    return json_pack("{so sf}", "bandwidth", bandwidth_json(link.bandwidth), "latency", link.latency);
}

static void add_wire(json_t *object, const char *key, const element *e, const char *bandwidth, const char *latency)
{
    if (e && element_number(e, bandwidth) > 0)
        json_object_set_new(object, key, wire_json((wire){element_number(e, latency), element_number(e, bandwidth)}));
}

static void add_numbered_hosts(json_t *object, const element *e)
{
    json_object_set_new(
        object, "names",
        json_sprintf("%s[%s]%s", element_value(e, "prefix"), element_value(e, "radical"), element_value(e, "suffix")));
    json_object_set_new(object, "speed", json_string(element_value(e, "speed")));
    add_wire(object, "link", e, "bw", "lat");
}

static json_t *zone_json(const machine *m, const zone *z)
{
    const element *source = z->source;
    int depth = 0;
    for (const zone *above = z->parent; above; above = above->parent)
        depth++;
    json_t *object = json_pack("{ss ss? si si}", "name", z->name, "in", z->parent ? z->parent->name : NULL, "depth",
                               depth, "hosts", z->host_count);
    if (z->is_cluster) {
        json_object_set_new(object, "topology",
                            json_string(z->shape.kind == SHAPE_FLAT ? "FLAT" : element_value(source, "topology")));
        add_numbered_hosts(object, source);
        add_wire(object, "loopback", source, "loopback_bw", "loopback_lat");
        add_wire(object, "limiter", source, "limiter_link", "");
        if (z->shape.kind == SHAPE_FLAT)
            add_wire(object, "backbone", source, "bb_bw", "bb_lat");
        else
            json_object_set_new(object, "topo_parameters", json_string(element_value(source, "topo_parameters")));
        return object;
    }
    json_object_set_new(object, "routing", json_string(element_value(source, "routing")));
    add_wire(object, "backbone", z->backbone, "bandwidth", "latency");
    json_t *cabinets = json_array(), *names = json_array();
    for (const element *e = element_first(source); e; e = element_next(e))
        if (element_is(e, "cabinet")) {
            json_t *cabinet =
                json_pack("{ss si}", "name", element_value(e, "id"), "hosts", (int)element_number(e, "radical"));
            add_numbered_hosts(cabinet, e);
            json_array_append_new(cabinets, cabinet);
        }
    for (int host = z->first_host; !z->has_zones && host < z->first_host + z->host_count; host++)
        if (!element_is(host_point(m, host)->source, "cabinet"))
            json_array_append_new(names, json_string(machine_host_name(m, host)));
    json_object_set_new(object, "cabinets", cabinets);
    json_object_set_new(object, "host_names", names);
    return object;
}

/* The nodes of one depth and role. */
typedef struct {
    int depth, count;
    const char *role;
    wire least, most;
} level;

static int compare_depths(gconstpointer a, gconstpointer b)
{
    return ((const level *)a)->depth - ((const level *)b)->depth;
}

/* Adds the level if the node is its first. */
static level *level_of(GArray *levels, int depth, const network_node *node)
{
    for (guint i = 0; i < levels->len; i++) {
        level *known = &g_array_index(levels, level, i);
        if (known->depth == depth && g_str_equal(known->role, node->role))
            return known;
    }
    level added = {.depth = depth, .role = node->role, .least = node->uplink, .most = node->uplink};
    g_array_append_val(levels, added);
    return &g_array_index(levels, level, levels->len - 1);
}

static json_t *levels_json(const network *net)
{
    g_autoptr(GArray) levels = g_array_new(false, false, sizeof(level));
    g_autofree int *depths = g_new0(int, net->nodes->len);
    for (int node = network_next(net, net->root); node >= 0; node = network_next(net, node)) {
        const network_node *n = node_at(net, node);
        depths[node] = depths[n->parent] + 1;
        level *l = level_of(levels, depths[node], n);
        l->count++;
        l->least = (wire){MIN(l->least.latency, n->uplink.latency), MIN(l->least.bandwidth, n->uplink.bandwidth)};
        l->most = (wire){MAX(l->most.latency, n->uplink.latency), MAX(l->most.bandwidth, n->uplink.bandwidth)};
    }
    g_array_sort(levels, compare_depths);
    json_t *list = json_array();
    for (guint i = 0; i < levels->len; i++) {
        const level *l = &g_array_index(levels, level, i);
        json_array_append_new(list, json_pack("{si ss si so so}", "depth", l->depth, "kind", l->role, "count", l->count,
                                              "least", wire_json(l->least), "most", wire_json(l->most)));
    }
    return list;
}

static int compare_keys(gconstpointer a, gconstpointer b) { return strcmp(a, b); }

static json_t *model_json(const machine *m)
{
    json_t *model = json_object();
    const char *latency_key = settings_factor_key(m->settings, LATENCY_FACTOR);
    const char *bandwidth_key = settings_factor_key(m->settings, BANDWIDTH_FACTOR);
    for (size_t i = 0; i < G_N_ELEMENTS(model_keys); i++) {
        bool is_factor = g_str_has_suffix(model_keys[i], "-factor");
        if (!is_factor || g_str_equal(model_keys[i], latency_key) || g_str_equal(model_keys[i], bandwidth_key))
            json_object_set_new(model, model_keys[i],
                                json_pack("{ss ss}", "value", machine_config(m, model_keys[i]), "from", "default"));
    }
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(m->settings), compare_keys);
    for (const GList *key = keys; key; key = key->next)
        json_object_set_new(model, key->data,
                            json_pack("{ss ss}", "value", machine_config(m, key->data), "from", "file"));
    return model;
}

json_t *machine_summary(const machine *m, GError **error)
{
    g_autoptr(network) net = network_new(m, error);
    if (!net)
        return NULL;
    json_t *zones = json_array();
    for (guint i = 0; i < m->zones->len; i++)
        json_array_append_new(zones, zone_json(m, m->zones->pdata[i]));
    g_autofree char *path = g_filename_display_name(m->path);
    return json_pack("{ss si ss si so ss so so so}", "format", "collsim-platform", "version", 1, "platform", path,
                     "hosts", machine_host_count(m), "zones", zones, "top", node_at(net, net->root)->role, "levels",
                     levels_json(net), "loopback", wire_json(net->loopback), "model", model_json(m));
}

static void describe_route(const machine *m, const void *data, GString *answer)
{
    const int *ends = data;
    g_autoptr(GArray) hops = g_array_new(false, false, sizeof(simgrid_hop));
    wire whole = {0, INFINITY};
    if (!query_route(m, ends[0], ends[1], hops, &whole.latency))
        return;
    json_t *links = json_array();
    for (guint i = 0; i < hops->len; i++) {
        const simgrid_hop *h = &g_array_index(hops, simgrid_hop, i);
        json_array_append_new(links, json_pack("{ss sf sf sb}", "name", h->name, "bandwidth", h->bandwidth, "latency",
                                               h->latency, "shared", h->is_shared));
        whole.bandwidth = MIN(whole.bandwidth, h->bandwidth);
    }
    json_auto_t *found =
        json_pack("{ss ss so sf so}", "from", machine_host_name(m, ends[0]), "to", machine_host_name(m, ends[1]),
                  "bandwidth", bandwidth_json(whole.bandwidth), "latency", whole.latency, "links", links);
    g_autofree char *text = json_dumps(found, 0);
    g_string_append(answer, text);
}

json_t *machine_route(const machine *m, const char *from, const char *to, GError **error)
{
    int ends[] = {machine_require_host(m, from, error), -1};
    ends[1] = ends[0] < 0 ? -1 : machine_require_host(m, to, error);
    g_autoptr(GString) answer = ends[1] < 0 ? NULL : machine_query(m, describe_route, ends, error);
    if (answer && !answer->len)
        bad_input(error, "%s has no route from '%s' to '%s'", m->path, from, to);
    return answer && answer->len ? json_loads(answer->str, 0, NULL) : NULL;
}
