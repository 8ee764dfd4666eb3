#include "platform/write/generate.h"

#include "platform/read/shape.h"
#include "platform/read/values.h"
#include "support/problem.h"
#include "support/quantity.h"
#include "support/text.h"
#include "support/units.h"

#include <math.h>

typedef enum { CROSSBAR, BACKBONE, CABINETS, FAT_TREE, TORUS, DRAGONFLY } machine_kind;

enum {
    DEFAULT_HOSTS = 64,
    MOST_CABINETS = 2048 /* SimGrid's table of their routes is quadratic */,
    LONGEST_PREFIX = 200
};

#define TEXT_OPTION(name, field, help, value)                      \
    {                                                              \
        name, 0, 0, G_OPTION_ARG_STRING, &plan->field, help, value \
    }

void blueprint_add_options(GOptionContext *context, blueprint *plan)
{
    const GOptionEntry entries[] = {
        TEXT_OPTION("hosts", hosts, "How many hosts; an even shape is chosen for them (default: 64)", "N"),
        TEXT_OPTION("shape", shape, "Counts from the top level down to hosts, or a torus's sides", "AxBx..."),
        TEXT_OPTION("taper", taper, "How much narrower each level above the hosts is (default: 1; backbone: 4)", "N"),
        TEXT_OPTION("bandwidth", bandwidth, "Of each link (default: 12.5GBps)", "RATE"),
        TEXT_OPTION("latency", latency, "Of each link (default: 500ns)", "TIME"),
        TEXT_OPTION("backbone-bandwidth", backbone_bandwidth, "Of the backbone, or of each cabinet's link", "RATE"),
        TEXT_OPTION("backbone-latency", backbone_latency, "Of the same (default: --latency)", "TIME"),
        TEXT_OPTION("loopback-bandwidth", loopback_bandwidth, "Inside a host (default: 10GBps)", "RATE"),
        TEXT_OPTION("loopback-latency", loopback_latency, "Inside a host (default: 200ns)", "TIME"),
        TEXT_OPTION("overhead", overhead, "The cost of sending or receiving a message (default: 300ns)", "TIME"),
        TEXT_OPTION("speed", speed, "Of each core (default: 10Gf)", "FLOPS"),
        TEXT_OPTION("cores", cores, "Of each host (default: 32)", "N"),
        TEXT_OPTION("prefix", prefix, "Of the hosts' names (default: n)", "TEXT"),
        {0}};
    g_option_context_add_main_entries(context, entries, NULL);
}

void blueprint_clear(blueprint *plan)
{
    char *fields[] = {plan->hosts,
                      plan->shape,
                      plan->taper,
                      plan->cores,
                      plan->prefix,
                      plan->speed,
                      plan->bandwidth,
                      plan->latency,
                      plan->backbone_bandwidth,
                      plan->backbone_latency,
                      plan->loopback_bandwidth,
                      plan->loopback_latency,
                      plan->overhead};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        g_free(fields[i]);
}

/* The checked options. */
typedef struct {
    machine_kind kind;
    int hosts, taper, cores, levels, counts[SHAPE_MOST_LEVELS];
    const char *prefix;
    quantity speed, bandwidth, latency, backbone_bandwidth, backbone_latency, loopback_bandwidth, loopback_latency,
        overhead;
} design;

static bool read_count(const char *option, const char *text, int otherwise, int *count, GError **error)
{
    const char *at = text;
    int64_t number = otherwise;
    if (text && (!text_take_number(&at, MOST_HOSTS, &number) || *at || number == 0))
        return bad_input(error, "--%s takes a number from 1 to %d, not '%s'", option, MOST_HOSTS, text);
    *count = (int)number;
    return true;
}

static bool read_figure(const char *option, quantity_kind kind, const char *text, const char *otherwise, quantity *read,
                        GError **error)
{
    if (!quantity_parse(kind, text ? text : otherwise, read, error)) {
        g_prefix_error(error, "--%s: ", option);
        return false;
    }
    return read->value > 0 || (read->value == 0 && kind == QUANTITY_TIME) ||
           bad_input(error, "--%s: '%s' is impossible; give a value above zero", option, text);
}

/* Splits the hosts into `levels` factors that are as even as can be, the largest last. */
static void factorise(design *d, int levels)
{
    for (int left = d->hosts; d->levels < levels; left /= d->counts[d->levels++]) {
        int factor = (int)(pow(left, 1.0 / (levels - d->levels)) + 1e-9);
        while (left % factor)
            factor--;
        d->counts[d->levels] = factor;
    }
}

static bool read_shape(const blueprint *plan, design *d, GError **error)
{
    static const struct {
        int usual_levels;
        bool any_levels;
        const char *form;
    } kinds[] = {[CROSSBAR] = {1, false, "HOSTS"},          [BACKBONE] = {1, false, "HOSTS"},
                 [CABINETS] = {2, false, "CABINETSxHOSTS"}, [FAT_TREE] = {2, true, "SWITCHESx...xHOSTS"},
                 [TORUS] = {3, true, "SIDExSIDEx..."},      [DRAGONFLY] = {4, false, "GROUPSxCHASSISxROUTERSxHOSTS"}};
    if (!plan->shape) {
        factorise(d, kinds[d->kind].usual_levels);
        if (d->kind == DRAGONFLY && d->counts[DRAGONFLY_GROUPS] > d->counts[DRAGONFLY_ROUTERS]) {
            int groups = d->counts[DRAGONFLY_ROUTERS];
            d->counts[DRAGONFLY_ROUTERS] = d->counts[DRAGONFLY_GROUPS];
            d->counts[DRAGONFLY_GROUPS] = groups;
        }
        return true;
    }
    g_autoptr(GString) text = g_string_new(plan->shape);
    g_string_replace(text, "×", "x", 0);
    g_auto(GStrv) counts = g_strsplit_set(text->str, "xX,", -1);
    int levels = (int)g_strv_length(counts);
    if (levels < 1 || levels > SHAPE_MOST_LEVELS ||
        (!kinds[d->kind].any_levels && levels != kinds[d->kind].usual_levels))
        return bad_input(error, "--shape takes %s here, not '%s'", kinds[d->kind].form, plan->shape);
    double hosts = 1;
    for (; d->levels < levels; hosts *= d->counts[d->levels++])
        if (!read_count("shape", g_strstrip(counts[d->levels]), 0, &d->counts[d->levels], error))
            return false;
    if (hosts > MOST_HOSTS)
        return bad_input(error, "--shape %s gives more than %d hosts, which is the limit", plan->shape, MOST_HOSTS);
    if (plan->hosts && hosts != d->hosts)
        return bad_input(error, "--shape %s gives %.0f hosts, but --hosts is %d; give one of them", plan->shape, hosts,
                         d->hosts);
    d->hosts = (int)hosts;
    return true;
}

static bool read_blueprint(const blueprint *plan, design *d, GError **error)
{
    bool has_backbone = d->kind == BACKBONE || d->kind == CABINETS;
    if (!has_backbone && (plan->backbone_bandwidth || plan->backbone_latency))
        return bad_input(error, "only the kinds backbone and cabinets have a backbone; leave out its options");
    if (plan->taper && (plan->backbone_bandwidth || !(has_backbone || d->kind == FAT_TREE)))
        return bad_input(error, "--taper is for a fat tree, or for backbone and cabinets without --backbone-bandwidth");
    d->prefix = plan->prefix ? plan->prefix : "n";
    if (strlen(d->prefix) > LONGEST_PREFIX ||
        d->prefix[strspn(d->prefix, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.")])
        return bad_input(error, "--prefix takes up to %d letters, digits, '-', '_' and '.', as host names do",
                         LONGEST_PREFIX);
    if (!read_count("hosts", plan->hosts, DEFAULT_HOSTS, &d->hosts, error) || !read_shape(plan, d, error) ||
        !read_count("taper", plan->taper, d->kind == BACKBONE ? 4 : 1, &d->taper, error) ||
        !read_count("cores", plan->cores, 32, &d->cores, error) ||
        !read_figure("bandwidth", QUANTITY_BANDWIDTH, plan->bandwidth, "12.5GBps", &d->bandwidth, error))
        return false;
    if (d->kind == CABINETS && d->counts[0] > MOST_CABINETS)
        return bad_input(error, "%d cabinets pass the limit of %d; use larger ones, or a fat tree", d->counts[0],
                         MOST_CABINETS);
    const char *latency = plan->latency ? plan->latency : "500ns";
    g_autofree char *tapered =
        g_strdup_printf("%.6g", d->bandwidth.value * fmax(1, (double)d->counts[d->levels - 1] / d->taper));
    return read_figure("latency", QUANTITY_TIME, latency, NULL, &d->latency, error) &&
           read_figure("backbone-bandwidth", QUANTITY_BANDWIDTH, plan->backbone_bandwidth, tapered,
                       &d->backbone_bandwidth, error) &&
           read_figure("backbone-latency", QUANTITY_TIME, plan->backbone_latency, latency, &d->backbone_latency,
                       error) &&
           read_figure("loopback-bandwidth", QUANTITY_BANDWIDTH, plan->loopback_bandwidth, "10GBps",
                       &d->loopback_bandwidth, error) &&
           read_figure("loopback-latency", QUANTITY_TIME, plan->loopback_latency, "200ns", &d->loopback_latency,
                       error) &&
           read_figure("overhead", QUANTITY_TIME, plan->overhead, "300ns", &d->overhead, error) &&
           read_figure("speed", QUANTITY_SPEED, plan->speed, "10Gf", &d->speed, error);
}

static void append_figure(GString *out, const char *name, const quantity *figure)
{
    g_autofree char *text = quantity_readable_text(figure);
    g_string_append_printf(out, " %s=\"%s\"", name, text);
}

/* Leaves the tag open. */
static void begin_cluster(GString *out, const design *d, const char *name, int first, int hosts)
{
    g_string_append_printf(out, "    <cluster id=\"%s\" prefix=\"%s\" suffix=\"\" radical=\"%d-%d\" core=\"%d\"", name,
                           d->prefix, first, first + hosts - 1, d->cores);
    append_figure(out, "speed", &d->speed);
    append_figure(g_string_append(out, "\n            "), "bw", &d->bandwidth);
    append_figure(out, "lat", &d->latency);
    append_figure(out, "loopback_bw", &d->loopback_bandwidth);
    append_figure(out, "loopback_lat", &d->loopback_latency);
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
        append_figure(out, "bandwidth", &d->backbone_bandwidth);
        append_figure(out, "latency", &d->backbone_latency);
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
    shape s = {.kind = d->kind == TORUS      ? SHAPE_TORUS
                       : d->kind == FAT_TREE ? SHAPE_FAT_TREE
                                             : SHAPE_DRAGONFLY,
               .levels = d->levels};
    for (int level = 0; level < d->levels; level++) {
        s.size[level] = d->counts[d->kind == FAT_TREE ? d->levels - 1 - level : level];
        s.parents[level] = level ? MAX(1, s.size[level - 1] / d->taper) : 1;
        s.cables[level] = 1;
    }
    g_autofree char *parameters = shape_parameters(&s);
    if (!shape_parse(s.kind, parameters, &s, error))
        return false;
    g_autofree char *checked = shape_parameters(&s);
    g_string_append_printf(out, "\n             topology=\"%s\" topo_parameters=\"%s\"",
                           d->kind == TORUS      ? "TORUS"
                           : d->kind == FAT_TREE ? "FAT_TREE"
                                                 : "DRAGONFLY",
                           checked);
    return true;
}

static void append_head(GString *out, const design *d, const char *kind)
{
    g_string_append(
        out, PLATFORM_PROLOGUE
        "<platform version=\"4.1\">\n"
        "  <!-- A smooth model with a cost per message, so that no message is free and no size is lucky. -->\n"
        "  <config>\n    <prop id=\"smpi/bw-factor\" value=\"0:1\"/>\n    <prop id=\"smpi/lat-factor\" "
        "value=\"0:1\"/>\n");
    for (const char *const *key = (const char *const[]){"os", "ois", "or", NULL}; *key; key++)
        g_string_append_printf(out, "    <prop id=\"smpi/%s\" value=\"0:%.12g:0\"/>\n", *key, d->overhead.value);
    g_string_append_printf(out, "  </config>\n  <zone id=\"machine\" routing=\"%s\">\n    <!-- %s: ",
                           d->kind == CABINETS ? "Floyd" : "Full", kind);
    for (int level = 0; level < d->levels; level++)
        g_string_append_printf(out, "%s%d", level ? " x " : "", d->counts[level]);
    g_string_append(out, " hosts -->\n");
}

char *platform_generate(const char *kind, const blueprint *plan, GError **error)
{
    double index = 0;
    g_autofree char *name =
        value_read_choice(kind, "crossbar|backbone|cabinets|fattree|torus|dragonfly", &index, error);
    design d = {.kind = (machine_kind)index};
    if (!name || !read_blueprint(plan, &d, error))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    append_head(out, &d, name);
    if (d.kind == CABINETS) {
        append_cabinets(out, &d);
    } else {
        begin_cluster(out, &d, "compute", 0, d.hosts);
        if (d.kind == BACKBONE) {
            append_figure(g_string_append(out, "\n            "), "bb_bw", &d.backbone_bandwidth);
            append_figure(out, "bb_lat", &d.backbone_latency);
        }
        if (d.kind >= FAT_TREE && !append_topology(out, &d, error))
            return NULL;
        g_string_append(out, "/>\n");
    }
    return g_strconcat(out->str, "  </zone>\n</platform>\n", NULL);
}
