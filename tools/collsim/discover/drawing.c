#include "discover/drawing.h"

#include "discover/name_ranges.h"
#include "support/english.h"
#include "support/units.h"

#include <math.h>

enum { NAMES_IN_A_LINE = 48, NAMES_IN_A_BOX = 160, LISTED_SWITCHES = 8, LISTED_KINDS = 4 };

/* The hosts of one switch that have the same bandwidth. */
typedef struct {
    double bandwidth;
    GPtrArray *names;
} host_kind;

typedef struct {
    GArray *kinds, *switches; /* host_kind, and numbers */
    int hosts;                /* at any depth */
    double offered;           /* what its own links can send up */
} contents;

typedef struct {
    const measured_network *net;
    contents *of; /* each switch */
    double usual_bandwidth;
    GString *out;
} drawing;

static void add_host(contents *box, const measured_host *host)
{
    guint kind = 0;
    while (kind < box->kinds->len && g_array_index(box->kinds, host_kind, kind).bandwidth != host->link.bandwidth)
        kind++;
    if (kind == box->kinds->len)
        g_array_append_vals(box->kinds, &(host_kind){host->link.bandwidth, g_ptr_array_new()}, 1);
    g_ptr_array_add(g_array_index(box->kinds, host_kind, kind).names, host->name);
    box->hosts++;
    box->offered += host->link.bandwidth;
}

static void clear_kind(gpointer kind) { g_ptr_array_unref(((host_kind *)kind)->names); }

static drawing begin_drawing(const measured_network *net)
{
    drawing d = {net, g_new0(contents, MAX(1, net->switch_count)), measured_usual_bandwidth(net), g_string_new(NULL)};
    for (int number = 0; number < MAX(1, net->switch_count); number++) {
        d.of[number] = (contents){g_array_new(false, false, sizeof(host_kind)), g_array_new(false, false, sizeof(int))};
        g_array_set_clear_func(d.of[number].kinds, clear_kind);
    }
    for (int host = 0; host < net->host_count && net->switch_count; host++)
        add_host(&d.of[net->hosts[host].above], &net->hosts[host]);
    for (int number = net->switch_count - 1; number > 0; number--) {
        contents *above = &d.of[net->switches[number].above];
        g_array_prepend_val(above->switches, number);
        above->hosts += d.of[number].hosts;
        above->offered += net->switches[number].uplink.bandwidth;
    }
    return d;
}

static char *end_drawing(drawing *d)
{
    for (int number = 0; number < MAX(1, d->net->switch_count); number++) {
        g_array_unref(d->of[number].kinds);
        g_array_unref(d->of[number].switches);
    }
    g_free(d->of);
    return g_string_free(d->out, false);
}

static void append_pair(GString *out, const char *where, const measured_pair *pair)
{
    if (!pair->ping_pong)
        return;
    const timed_size *sizes = (const timed_size *)pair->ping_pong->data, *longest = &sizes[pair->ping_pong->len - 1];
    g_autofree char *latency = format_duration(sizes[0].seconds);
    g_autofree char *rate = format_bandwidth((double)longest->bytes / longest->seconds);
    g_string_append_printf(out, "; %s and %s %s", latency, rate, where);
}

static void append_summary(const drawing *d)
{
    const measured_network *net = d->net;
    g_string_append_printf(d->out, "%d ranks on %d host%s", net->ranks, net->host_count, plural_s(net->host_count));
    append_pair(d->out, "between hosts", &net->between);
    append_pair(d->out, "inside a host", &net->inside);
}

static void append_switch_title(const drawing *d, int number)
{
    const measured_switch *s = &d->net->switches[number];
    int hosts = d->of[number].hosts;
    const measured_lattice *shape = &d->net->lattice;
    /* In the order of `platform generate --shape`. */
    for (int i = 0; i < shape->dimensions; i++)
        g_string_append_printf(d->out, "%s%d ", i ? "x " : "",
                               shape->sides[shape->is_dragonfly ? shape->dimensions - 1 - i : i]);
    const char *regular = shape->is_dragonfly ? "dragonfly" : "torus";
    const char *kind = shape->dimensions ? regular : s->is_mesh ? "mesh" : "switch";
    g_string_append_printf(d->out, "%s of %d host%s", kind, hosts, plural_s(hosts));
    g_autofree char *shared = format_bandwidth(s->backbone);
    if (s->backbone > 0)
        g_string_append_printf(d->out, " that share %s", shared);
    if (number == 0)
        return;
    g_autofree char *rate = format_bandwidth(s->uplink.bandwidth);
    if (s->limits)
        g_string_append_printf(d->out, ", uplink %s (%.3g:1)", rate,
                               round(10 * d->of[number].offered / s->uplink.bandwidth) / 10);
    else
        g_string_append(d->out, ", its uplink is no limit");
}

static bool is_slow(const drawing *d, const host_kind *kind) { return kind->bandwidth < d->usual_bandwidth; }

static char *describe_kind(const drawing *d, const host_kind *kind, int longest)
{
    g_autofree char *names = name_ranges(kind->names, longest), *rate = format_bandwidth(kind->bandwidth);
    return g_strdup_printf("%s at %s%s", names, rate, is_slow(d, kind) ? " (slow)" : "");
}

static void list_switch(const drawing *d, int number, int indent, guint most_switches)
{
    const contents *box = &d->of[number];
    g_string_append_printf(d->out, "%*s", indent, "");
    append_switch_title(d, number);
    /* A plain leaf takes one line. */
    bool is_plain = box->kinds->len == 1 && box->switches->len == 0;
    for (guint i = 0; i < MIN(box->kinds->len, LISTED_KINDS); i++) {
        g_autofree char *hosts = describe_kind(d, &g_array_index(box->kinds, host_kind, i), NAMES_IN_A_LINE);
        g_string_append_printf(d->out, "%s%*s%s", is_plain ? ": " : "\n", is_plain ? 0 : indent + 2, "", hosts);
    }
    if (box->kinds->len > LISTED_KINDS)
        g_string_append_printf(d->out, ", and hosts of %u other rates", box->kinds->len - LISTED_KINDS);
    g_string_append_c(d->out, '\n');
    guint listed = box->switches->len <= most_switches + 1 ? box->switches->len : most_switches;
    for (guint i = 0; i < listed; i++)
        list_switch(d, g_array_index(box->switches, int, i), indent + 2, MAX(1, most_switches / listed));
    if (listed < box->switches->len)
        g_string_append_printf(d->out, "%*sand %u more switches\n", indent + 2, "", box->switches->len - listed);
}

char *network_text(const measured_network *net)
{
    drawing d = begin_drawing(net);
    append_summary(&d);
    g_string_append_c(d.out, '\n');
    if (net->switch_count)
        list_switch(&d, 0, 2, LISTED_SWITCHES);
    return end_drawing(&d);
}

static const char style[] =
    "<style>\n"
    ".network{font-size:13px;line-height:1.35}\n"
    ".network .switch{border:1px solid #8a929c;border-radius:6px;padding:6px;background:rgba(0,114,178,.05)}\n"
    ".network .below{display:flex;flex-wrap:wrap;gap:6px;align-items:flex-start}\n"
    ".network .branch{flex:1 1 150px;min-width:0}\n"
    ".network .branch.deep{flex-basis:330px}\n"
    ".network .uplink{height:16px;margin:4px auto 0;background:#0072b2}\n"
    ".network .uplink.narrow{background:#d55e00}\n"
    ".network .hosts{display:flex;flex-wrap:wrap;gap:2px;margin-top:5px}\n"
    ".network i{width:10px;height:10px;border-radius:2px;background:#0072b2}\n"
    ".network .slow i{background:#d55e00;border-radius:5px}\n"
    ".network .names{color:var(--quiet);overflow-wrap:anywhere}\n"
    "</style>\n";

static void draw_hosts(const drawing *d, const host_kind *kind)
{
    g_autofree char *text = describe_kind(d, kind, NAMES_IN_A_BOX), *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(d->out, "<div class=\"hosts%s\">", is_slow(d, kind) ? " slow" : "");
    for (guint i = 0; i < kind->names->len; i++) {
        g_autofree char *name = g_markup_escape_text(kind->names->pdata[i], -1);
        g_string_append_printf(d->out, "<i title=\"%s\"></i>", name);
    }
    g_string_append_printf(d->out, "</div><div class=\"names\">%s</div>\n", escaped);
}

/* In pixels. */
static int width_of_uplink(const drawing *d, const measured_switch *s)
{
    enum { OF_A_HOSTS_LINK = 4, WIDEST = 40 };
    return (int)CLAMP(OF_A_HOSTS_LINK * sqrt(s->uplink.bandwidth / d->usual_bandwidth), 1, WIDEST);
}

static void draw_switch(const drawing *d, int number)
{
    const contents *box = &d->of[number];
    g_string_append(d->out, "<div class=\"switch\"><b>");
    append_switch_title(d, number);
    g_string_append(d->out, "</b>\n");
    for (guint i = 0; i < box->kinds->len; i++)
        draw_hosts(d, &g_array_index(box->kinds, host_kind, i));
    g_string_append(d->out, "<div class=\"below\">");
    for (guint i = 0; i < box->switches->len; i++) {
        int below = g_array_index(box->switches, int, i);
        const measured_switch *s = &d->net->switches[below];
        g_string_append_printf(d->out, "<div class=\"branch%s\"><div class=\"uplink%s\" style=\"width:%dpx\"></div>",
                               d->of[below].switches->len ? " deep" : "", s->limits ? " narrow" : "",
                               width_of_uplink(d, s));
        draw_switch(d, below);
        g_string_append(d->out, "</div>");
    }
    g_string_append(d->out, "</div></div>\n");
}

char *network_html(const measured_network *net)
{
    drawing d = begin_drawing(net);
    g_string_append_printf(d.out, "%s<figure class=\"network\">\n", style);
    if (net->switch_count)
        draw_switch(&d, 0);
    g_string_append(d.out, "<figcaption>");
    append_summary(&d);
    g_string_append(d.out, net->switch_count ? ". A square is a host. Orange marks a slow host, or an uplink that "
                                               "carries less than its switch could send."
                                             : ".");
    g_string_append(d.out, "</figcaption>\n</figure>\n");
    return end_drawing(&d);
}
