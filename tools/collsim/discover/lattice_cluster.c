#include "discover/lattice_cluster.h"

#include "platform/write/xml.h"

#include <string.h>

enum { MOST_DIGITS = 8, INVENTED_FROM = 100000000 };

/* The digits at that offset of a name, or 0 if they are not a number as SimGrid would write it. */
static size_t digits_at(const char *name, size_t offset)
{
    size_t digits = strspn(name + offset, G_CSET_DIGITS);
    return digits > MOST_DIGITS || (digits > 1 && name[offset] == '0') ? 0 : digits;
}

static const char *suffix_of(const char *name, size_t prefix) { return name + prefix + digits_at(name, prefix); }

static bool are_numbered_after(const measured_network *net, size_t prefix)
{
    const char *first = net->hosts[0].name;
    for (const measured_host *host = net->hosts; host < net->hosts + net->host_count; host++)
        if (strncmp(host->name, first, prefix) != 0 || digits_at(host->name, prefix) == 0 ||
            !g_str_equal(suffix_of(host->name, prefix), suffix_of(first, prefix)))
            return false;
    return true;
}

/* -1 if the names have no such form. */
static int prefix_length(const measured_network *net)
{
    for (int prefix = 0; net->hosts[0].name[prefix]; prefix++)
        if (are_numbered_after(net, prefix))
            return prefix;
    return -1;
}

bool lattice_is_a_cluster(const measured_network *net)
{
    return net->lattice.dimensions > 0 && prefix_length(net) >= 0;
}

static void append_names(GString *out, const measured_network *net)
{
    int prefix = prefix_length(net);
    g_autofree int *numbers = g_new(int, net->lattice.places);
    for (int place = 0; place < net->lattice.places; place++)
        numbers[place] = INVENTED_FROM + place;
    for (const measured_host *host = net->hosts; host < net->hosts + net->host_count; host++)
        numbers[host->place] = (int)g_ascii_strtoll(host->name + prefix, NULL, 10);
    const char *first = net->hosts[0].name;
    g_autofree char *before = g_markup_escape_text(first, prefix);
    g_autofree char *after = g_markup_escape_text(suffix_of(first, prefix), -1);
    g_string_append_printf(out, " prefix=\"%s\" suffix=\"%s\" radical=\"", before, after);
    for (int place = 0; place < net->lattice.places; place++)
        g_string_append_printf(out, "%s%d", place ? "," : "", numbers[place]);
    g_string_append(out, "\"\n            ");
}

/* SimGrid lists a dragonfly's sides from the top, each but the hosts with its cables. */
static void append_shape(GString *out, const measured_lattice *shape)
{
    g_string_append_printf(out, "\n             topology=\"%s\" topo_parameters=\"",
                           shape->is_dragonfly ? "DRAGONFLY" : "TORUS");
    for (int d = shape->dimensions - 1; d > 0 && shape->is_dragonfly; d--)
        g_string_append_printf(out, "%d,%d;", shape->sides[d], shape->cables[d]);
    g_string_append_printf(out, "%d", shape->sides[0]);
    for (int d = 1; d < shape->dimensions && !shape->is_dragonfly; d++)
        g_string_append_printf(out, ",%d", shape->sides[d]);
}

char *lattice_cluster_xml(const measured_network *net, host_interior usual, double overhead)
{
    GString *out = g_string_new(NULL);
    xml_begin_platform(out, overhead);
    g_string_append_printf(out, "  <!-- Measured by `collsim measure`. Hosts from %d on stand for unseen ones. -->\n",
                           INVENTED_FROM);
    g_string_append(out, "  <zone id=\"the machine\" routing=\"Full\">\n    <cluster id=\"all hosts\"");
    append_names(out, net);
    g_string_append_printf(out, " core=\"%d\"", usual.cores);
    xml_append_number(out, "speed", QUANTITY_SPEED, usual.speed);
    xml_append_number(out, "bw", QUANTITY_BANDWIDTH, measured_usual_bandwidth(net));
    xml_append_number(out, "lat", QUANTITY_TIME, net->lattice.hop_latency);
    xml_append_number(out, "loopback_bw", QUANTITY_BANDWIDTH, usual.loopback.bandwidth);
    xml_append_number(out, "loopback_lat", QUANTITY_TIME, usual.loopback.latency);
    append_shape(out, &net->lattice);
    g_string_append(out, "\"/>\n  </zone>\n</platform>\n");
    return g_string_free(out, false);
}
