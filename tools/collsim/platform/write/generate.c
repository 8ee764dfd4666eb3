#include "platform/write/generate.h"

#include "platform/read/shape.h"
#include "platform/read/values.h"
#include "platform/write/xml.h"
#include "support/problem.h"
#include "support/units.h"

#include <math.h>

/* In the order of GENERATED_KINDS. */
typedef enum { CROSSBAR, BACKBONE, CABINETS, FAT_TREE, TORUS, DRAGONFLY } machine_kind;

static const struct {
    int usual_levels;
    bool takes_any_levels;
    const char *form; /* of --shape */
    shape_kind wiring;
    const char *topology; /* SimGrid's name for that wiring */
} kinds[] = {
    [CROSSBAR] = {1, false, "HOSTS", SHAPE_FLAT, NULL},
    [BACKBONE] = {1, false, "HOSTS", SHAPE_FLAT, NULL},
    [CABINETS] = {2, false, "CABINETSxHOSTS", SHAPE_FLAT, NULL},
    [FAT_TREE] = {2, true, "SWITCHESx...xHOSTS", SHAPE_FAT_TREE, "FAT_TREE"},
    [TORUS] = {3, true, "SIDExSIDEx...", SHAPE_TORUS, "TORUS"},
    [DRAGONFLY] = {4, false, "GROUPSxCHASSISxROUTERSxHOSTS", SHAPE_DRAGONFLY, "DRAGONFLY"},
};

enum { DEFAULT_HOSTS = 64, DEFAULT_BACKBONE_TAPER = 4, LONGEST_PREFIX = 200 };
enum { MOST_CABINETS = 2048 }; /* SimGrid's table of their routes is quadratic */

/* The checked options. */
typedef struct {
    machine_kind kind;
    int hosts, levels, counts[SHAPE_MOST_LEVELS];
    const char *prefix;
    hardware parts;
} design;

/* Splits the hosts into factors that are as even as can be, the largest last. */
static void choose_even_shape(design *d)
{
    const double rounding = 1e-9; /* the cube root of 64 may come out just below 4 */
    d->levels = kinds[d->kind].usual_levels;
    int left = d->hosts;
    for (int level = 0; level < d->levels; level++) {
        int factor = (int)(pow(left, 1.0 / (d->levels - level)) + rounding);
        while (left % factor)
            factor--;
        d->counts[level] = factor;
        left /= factor;
    }
    if (d->kind == DRAGONFLY && d->counts[DRAGONFLY_GROUPS] > d->counts[DRAGONFLY_ROUTERS]) {
        int groups = d->counts[DRAGONFLY_ROUTERS];
        d->counts[DRAGONFLY_ROUTERS] = d->counts[DRAGONFLY_GROUPS];
        d->counts[DRAGONFLY_GROUPS] = groups;
    }
}

static bool read_shape(const platform_options *options, design *d, GError **error)
{
    if (!options->shape) {
        choose_even_shape(d);
        return true;
    }
    g_autoptr(GString) text = g_string_new(options->shape);
    g_string_replace(text, "×", "x", 0);
    g_auto(GStrv) counts = g_strsplit_set(text->str, "xX,", -1);
    d->levels = (int)g_strv_length(counts);
    if (d->levels < 1 || d->levels > SHAPE_MOST_LEVELS ||
        (!kinds[d->kind].takes_any_levels && d->levels != kinds[d->kind].usual_levels))
        return bad_input(error, "--shape takes %s here, not '%s'", kinds[d->kind].form, options->shape);
    double hosts = 1;
    for (int level = 0; level < d->levels; level++) {
        if (!parse_count_option("shape", g_strstrip(counts[level]), &d->counts[level], error))
            return false;
        hosts *= d->counts[level];
    }
    if (hosts > MOST_HOSTS)
        return bad_input(error, "--shape %s gives more than %d hosts, which is the limit", options->shape, MOST_HOSTS);
    if (options->hosts && hosts != d->hosts)
        return bad_input(error, "--shape %s gives %.0f hosts, but --hosts is %d; give one of them", options->shape,
                         hosts, d->hosts);
    d->hosts = (int)hosts;
    return true;
}

static bool read_options(const platform_options *options, design *d, GError **error)
{
    bool has_backbone = d->kind == BACKBONE || d->kind == CABINETS;
    if (!has_backbone && (options->backbone_bandwidth || options->backbone_latency))
        return bad_input(error, "only the kinds backbone and cabinets have a backbone; leave out its options");
    if (options->taper && (options->backbone_bandwidth || !(has_backbone || d->kind == FAT_TREE)))
        return bad_input(error, "--taper is for a fat tree, or for backbone and cabinets without --backbone-bandwidth");
    d->prefix = options->prefix ? options->prefix : "n";
    if (strlen(d->prefix) > LONGEST_PREFIX || d->prefix[strspn(d->prefix, HOST_NAME_LETTERS)])
        return bad_input(error, "--prefix takes up to %d letters, digits, '-', '_' and '.', as host names do",
                         LONGEST_PREFIX);
    d->hosts = DEFAULT_HOSTS;
    if (!parse_count_option("hosts", options->hosts, &d->hosts, error) || !read_shape(options, d, error) ||
        !platform_options_hardware(options, &d->parts, error))
        return false;
    if (d->kind == BACKBONE && !options->taper)
        d->parts.taper = DEFAULT_BACKBONE_TAPER;
    if (d->kind == CABINETS && d->counts[0] > MOST_CABINETS)
        return bad_input(error, "%d cabinets pass the limit of %d; use larger ones, or a fat tree", d->counts[0],
                         MOST_CABINETS);
    return true;
}

static void append_backbone(GString *out, const design *d, const char *bandwidth_name, const char *latency_name)
{
    const hardware *parts = &d->parts;
    double links = fmax(1, (double)d->counts[d->levels - 1] / parts->taper);
    if (parts->backbone_bandwidth.value > 0)
        xml_append_quantity(out, bandwidth_name, &parts->backbone_bandwidth);
    else
        xml_append_number(out, bandwidth_name, QUANTITY_BANDWIDTH, links * parts->bandwidth.value);
    xml_append_quantity(out, latency_name, &parts->backbone_latency);
}

static void continue_on_next_line(GString *out) { g_string_append(out, "\n            "); }

/* Leaves the tag open. */
static void begin_cluster(GString *out, const design *d, const char *name, int first, int hosts)
{
    g_string_append_printf(out, "    <cluster id=\"%s\" prefix=\"%s\" suffix=\"\" radical=\"%d-%d\" core=\"%d\"", name,
                           d->prefix, first, first + hosts - 1, d->parts.cores);
    xml_append_quantity(out, "speed", &d->parts.speed);
    continue_on_next_line(out);
    xml_append_quantity(out, "bw", &d->parts.bandwidth);
    xml_append_quantity(out, "lat", &d->parts.latency);
    xml_append_quantity(out, "loopback_bw", &d->parts.loopback_bandwidth);
    xml_append_quantity(out, "loopback_lat", &d->parts.loopback_latency);
}

/* SimGrid's <cabinet> has neither a loopback nor a link of its own, so each cabinet is a <cluster>. */
static void append_cabinets(GString *out, const design *d)
{
    int cabinets = d->counts[0], hosts = d->counts[1];
    for (int i = 0; i < cabinets; i++) {
        g_autofree char *name = g_strdup_printf("cabinet %d", i);
        begin_cluster(out, d, name, i * hosts, hosts);
        g_string_append_printf(out, " router_id=\"switch %d\"/>\n", i);
    }
    g_string_append(out, "    <zone id=\"core\" routing=\"Full\"><router id=\"core switch\"/></zone>\n");
    for (int i = 0; i < cabinets; i++) {
        g_string_append_printf(out, "    <link id=\"uplink %d\"", i);
        append_backbone(out, d, "bandwidth", "latency");
        g_string_append(out, " sharing_policy=\"SPLITDUPLEX\"/>\n");
    }
    for (int i = 0; i < cabinets; i++)
        g_string_append_printf(
            out,
            "    <zoneRoute src=\"cabinet %d\" dst=\"core\" gw_src=\"switch %d\" gw_dst=\"core switch\">\n"
            "      <link_ctn id=\"uplink %d\" direction=\"UP\"/>\n    </zoneRoute>\n",
            i, i, i);
}

static bool append_topology(GString *out, const design *d, GError **error)
{
    shape s = {.kind = kinds[d->kind].wiring, .levels = d->levels};
    for (int level = 0; level < d->levels; level++) {
        s.size[level] = d->counts[d->kind == FAT_TREE ? d->levels - 1 - level : level];
        s.parents[level] = level ? MAX(1, s.size[level - 1] / d->parts.taper) : 1;
        s.cables[level] = 1;
    }
    g_autofree char *parameters = shape_parameters(&s);
    if (!shape_parse(s.kind, parameters, &s, error))
        return false;
    g_autofree char *checked = shape_parameters(&s);
    continue_on_next_line(out);
    g_string_append_printf(out, " topology=\"%s\" topo_parameters=\"%s\"", kinds[d->kind].topology, checked);
    return true;
}

static bool append_one_cluster(GString *out, const design *d, GError **error)
{
    begin_cluster(out, d, "compute", 0, d->hosts);
    if (d->kind == BACKBONE) {
        continue_on_next_line(out);
        append_backbone(out, d, "bb_bw", "bb_lat");
    }
    if (kinds[d->kind].topology && !append_topology(out, d, error))
        return false;
    g_string_append(out, "/>\n");
    return true;
}

static void begin_zone(GString *out, const design *d, const char *kind)
{
    const char *routing = d->kind == CABINETS ? "Floyd" : "Full";
    g_string_append_printf(out, "  <zone id=\"machine\" routing=\"%s\">\n    <!-- %s: ", routing, kind);
    for (int level = 0; level < d->levels; level++)
        g_string_append_printf(out, "%s%d", level ? " x " : "", d->counts[level]);
    g_string_append(out, " hosts -->\n");
}

char *platform_generate(const char *kind, const platform_options *options, GError **error)
{
    double index = 0;
    g_autofree char *name = value_read_choice(kind, GENERATED_KINDS, &index, error);
    design d = {.kind = (machine_kind)index};
    if (!name || !read_options(options, &d, error))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    xml_begin_platform(out, d.parts.overhead.value);
    begin_zone(out, &d, name);
    if (d.kind == CABINETS)
        append_cabinets(out, &d);
    else if (!append_one_cluster(out, &d, error))
        return NULL;
    return g_strconcat(out->str, "  </zone>\n</platform>\n", NULL);
}
