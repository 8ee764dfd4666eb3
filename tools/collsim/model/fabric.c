#include "model/fabric.h"

#include <math.h>
#include <simgrid/host.h>
#include <simgrid/link.h>
#include <string.h>
#include <xbt/dynar.h>

static int by_threshold(const void *a, const void *b)
{
    return COMPARE(((const size_range *)a)->size, ((const size_range *)b)->size);
}

/* SIZE:BASE[:PER_BYTE];... */
static by_size parse_ranges(const char *text)
{
    by_size ranges = {0};
    g_auto(GStrv) items = g_strsplit(text, ";", -1);
    for (char **item = items; *item; item++) {
        g_auto(GStrv) fields = g_strsplit(*item, ":", 3);
        if (fields[0] && fields[1])
            APPEND(ranges) = (size_range){g_ascii_strtod(fields[0], NULL), g_ascii_strtod(fields[1], NULL),
                                          fields[2] ? g_ascii_strtod(fields[2], NULL) : 0};
    }
    if (ranges.count > 1)
        qsort(ranges.at, ranges.count, sizeof *ranges.at, by_threshold);
    return ranges;
}

/* With `below_first` NAN, the first range also covers what is below it, as it does for overheads. */
double size_value(const by_size *ranges, double size, double below_first)
{
    int last = ranges->count - 1;
    while (last >= 0 && size <= ranges->at[last].size)
        last--;
    if (last < 0 && !isnan(below_first))
        return below_first;
    const size_range *range = ranges->count ? &ranges->at[GREATER(last, 0)] : &(size_range){0};
    return range->base + range->per_byte * size;
}

static double setting(const machine *m, const char *key) { return g_ascii_strtod(machine_config(m, key), NULL); }

static void read_model(fabric *net, const machine *m)
{
    const char *model = machine_config(m, "network/model"), *xml = machine_xml(m);
    bool piecewise = g_str_equal(model, "SMPI") || g_str_equal(model, "IB"), lv08 = g_str_equal(model, "LV08");
    net->latency_factor = parse_ranges(piecewise ? machine_config(m, "smpi/lat-factor") : lv08 ? "0:13.01" : "0:1");
    net->bandwidth_factor = parse_ranges(piecewise ? machine_config(m, "smpi/bw-factor") : lv08 ? "0:0.97" : "0:1");
    net->send_overhead = parse_ranges(machine_config(m, "smpi/ois"));
    net->blocking_send_overhead = parse_ranges(machine_config(m, "smpi/os"));
    net->receive_overhead = parse_ranges(machine_config(m, "smpi/or"));
    net->eager_below = setting(m, "smpi/async-small-thresh");
    net->detached_below = setting(m, "smpi/send-is-detached-thresh");
    net->window = setting(m, "network/TCP-gamma");
    net->weight_s = setting(m, "network/weight-S");
    const char *const yes[] = {"yes", "on", "true", "1", NULL};
    net->reverse_load = g_strv_contains(yes, machine_config(m, "network/crosstraffic")) ? 0.05 : 0;

    static const char *const not_modelled[] = {"bandwidth_file", "latency_file", "<trace_connect", "\"WIFI\""};
    net->exact = piecewise;
    for (int i = 0; i < COUNT_OF(not_modelled); i++)
        net->exact &= !strstr(xml, not_modelled[i]);
}

fabric *fabric_new(const machine *m, const placement *p, const layout *where)
{
    fabric *net = g_new0(fabric, 1);
    net->layout = where;
    net->host_name = g_new0(const char *, where->node_count);
    net->routes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    net->link_numbers = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < where->ranks; i++) {
        int rank = where->order[i], node = where->host[rank];
        if (!net->host_name[node])
            APPEND(net->hosts) = node;
        net->host_name[node] = machine_host_name(m, p->host_of_rank[rank]);
    }
    read_model(net, m);
    return net;
}

void fabric_free(fabric *net)
{
    by_size *ranges[] = {&net->latency_factor, &net->bandwidth_factor, &net->send_overhead,
                         &net->blocking_send_overhead, &net->receive_overhead};
    for (int i = 0; i < COUNT_OF(ranges); i++)
        free(ranges[i]->at);
    free(net->hosts.at);
    free(net->link_bandwidth.at);
    free(net->link_name.at);
    g_hash_table_unref(net->routes);
    g_hash_table_unref(net->link_numbers);
    g_free(net->host_name);
    g_free(net);
}

static int link_number(fabric *net, sg_link_t link)
{
    int number = GPOINTER_TO_INT(g_hash_table_lookup(net->link_numbers, link));
    if (number == 0) {
        APPEND(net->link_bandwidth) = sg_link_get_bandwidth(link);
        APPEND(net->link_name) = sg_link_get_name(link);
        number = net->link_bandwidth.count;
        g_hash_table_insert(net->link_numbers, link, GINT_TO_POINTER(number));
    }
    return number - 1;
}

static route *ask_simgrid(fabric *net, sg_host_t from, sg_host_t to)
{
    xbt_dynar_t links = xbt_dynar_new(sizeof(sg_link_t), NULL);
    sg_host_get_route(from, to, links);
    route *way = g_malloc0(sizeof *way + xbt_dynar_length(links) * sizeof(int));
    way->latency = sg_host_get_route_latency(from, to);
    way->bandwidth = net->window > 0 && way->latency > 0 ? net->window / (2 * way->latency) : INFINITY;
    double penalty = way->latency;
    for (unsigned long i = 0; i < xbt_dynar_length(links); i++) {
        sg_link_t link = xbt_dynar_get_as(links, i, sg_link_t);
        way->bandwidth = fmin(way->bandwidth, sg_link_get_bandwidth(link));
        penalty += net->weight_s / sg_link_get_bandwidth(link);
        if (sg_link_is_shared(link))
            way->links[way->count++] = link_number(net, link);
    }
    way->weight = way->latency > 0 ? 1 / penalty : 1;
    xbt_dynar_free(&links);
    return way;
}

const route *fabric_route(fabric *net, int from, int to)
{
    void *key = GSIZE_TO_POINTER((size_t)from * net->layout->node_count + to);
    route *way = g_hash_table_lookup(net->routes, key);
    if (!way) {
        way = ask_simgrid(net, sg_host_by_name(net->host_name[from]), sg_host_by_name(net->host_name[to]));
        g_hash_table_insert(net->routes, key, way);
    }
    return way;
}

void fabric_preload(fabric *net)
{
    static const char *const overheads[] = {"smpi/os", "smpi/ois", "smpi/or"};
    for (int a = 0; a < net->hosts.count; a++) {
        for (int i = 0; i < COUNT_OF(overheads); i++)
            net->exact &= !sg_host_get_property_value(sg_host_by_name(net->host_name[net->hosts.at[a]]), overheads[i]);
        for (int b = 0; b < net->hosts.count && fabric_is_small(net); b++)
            if (a != b)
                fabric_route(net, net->hosts.at[a], net->hosts.at[b]);
    }
}

message_cost fabric_message(const fabric *net, const route *way, double bytes)
{
    double sent = bytes + ENVELOPE_BYTES;
    bool detached = bytes < net->detached_below;
    return (message_cost){.send = fmax(0, size_value(&net->send_overhead, bytes, NAN)),
                          .receive = detached ? fmax(0, size_value(&net->receive_overhead, bytes, NAN)) : 0,
                          .latency = way->latency * size_value(&net->latency_factor, sent, 1),
                          .volume = sent / size_value(&net->bandwidth_factor, sent, 1),
                          .eager = bytes < net->eager_below,
                          .detached = detached};
}
