/* Each switch is a zone with Cluster routing, which needs no table of routes between its hosts. The outermost zone
 * chains the uplinks. read/declared_tree.c recognises this form. */
#include "platform/write/switch_tree.h"

#include "platform/read/model.h"
#include "platform/write/xml.h"

/* Floyd's table takes cubic time to load. Dijkstra's takes none, but each simulation has to search for its routes. */
enum { MOST_SWITCHES_FOR_FLOYD = 512 };

typedef struct {
    char *name; /* escaped for XML */
    wire uplink;
    host_interior interior;
} tree_host;

typedef struct {
    char *name; /* safe in XML, and unique */
    int above;
    wire uplink;
    GArray *hosts;
    double backbone;
} tree_switch;

struct switch_tree {
    host_interior usual;
    double overhead;
    GArray *switches;
    GHashTable *switch_names;
    GString *remarks;
};

static tree_switch *switch_at(const switch_tree *tree, int number)
{
    return &g_array_index(tree->switches, tree_switch, number);
}

static void clear_host(gpointer host) { g_free(((tree_host *)host)->name); }

static void clear_switch(gpointer data)
{
    tree_switch *s = data;
    g_free(s->name);
    g_array_unref(s->hosts);
}

switch_tree *switch_tree_new(host_interior usual, double overhead)
{
    switch_tree *tree = g_new(switch_tree, 1);
    *tree = (switch_tree){.usual = usual,
                          .overhead = overhead,
                          .switches = g_array_new(false, false, sizeof(tree_switch)),
                          .switch_names = g_hash_table_new(g_str_hash, g_str_equal),
                          .remarks = g_string_new(NULL)};
    g_array_set_clear_func(tree->switches, clear_switch);
    return tree;
}

void switch_tree_free(switch_tree *tree)
{
    g_hash_table_unref(tree->switch_names);
    g_array_unref(tree->switches);
    g_string_free(tree->remarks, true);
    g_free(tree);
}

/* Printable, and short enough to stay a valid name beside what is added to it. */
static char *safe_switch_name(const char *name)
{
    enum { LONGEST = 100 };
    return g_strcanon(g_strndup(name, LONGEST), HOST_NAME_LETTERS " +/:", '_');
}

int switch_tree_add_switch(switch_tree *tree, const char *name, int above, wire uplink)
{
    int number = (int)tree->switches->len;
    g_assert(above < number && (above == NO_SWITCH) == (number == 0));
    tree_switch added = {safe_switch_name(name), above, uplink, g_array_new(false, false, sizeof(tree_host))};
    if (g_hash_table_contains(tree->switch_names, added.name)) {
        g_autofree char *repeated = added.name;
        added.name = g_strdup_printf("%s (%d)", repeated, number);
    }
    g_hash_table_add(tree->switch_names, added.name);
    g_array_set_clear_func(added.hosts, clear_host);
    g_array_append_val(tree->switches, added);
    return number;
}

void switch_tree_set_backbone(switch_tree *tree, int number, double bandwidth)
{
    switch_at(tree, number)->backbone = bandwidth;
}

void switch_tree_add_host(switch_tree *tree, const char *name, int above, wire uplink, const host_interior *interior)
{
    tree_host added = {g_markup_escape_text(name, -1), uplink, interior ? *interior : tree->usual};
    g_array_append_val(switch_at(tree, above)->hosts, added);
}

void switch_tree_add_remark(switch_tree *tree, const char *remark)
{
    g_autoptr(GString) line = g_string_new(remark);
    for (char *at = line->str; *at; at++)
        if (!g_ascii_isprint(*at))
            *at = '?';
    while (g_string_replace(line, "--", "-", 0) > 0) /* XML forbids them in a comment */
        continue;
    g_string_append_printf(tree->remarks, "    %s\n", line->str);
}

/* Names of links, routers and zones have a space, so none can be a host's. */
static void append_link(GString *out, const char *indent, const char *kind, const char *owner, wire link,
                        const char *sharing)
{
    g_string_append_printf(out, "%s<link id=\"%s %s\"", indent, kind, owner);
    xml_append_number(out, "bandwidth", QUANTITY_BANDWIDTH, link.bandwidth);
    xml_append_number(out, "latency", QUANTITY_TIME, link.latency);
    g_string_append_printf(out, " sharing_policy=\"%s\"/>\n", sharing);
}

static void append_host(GString *out, const tree_host *host)
{
    const char *indent = "      ", *name = host->name;
    g_string_append_printf(out, "%s<host id=\"%s\" core=\"%d\"", indent, name, host->interior.cores);
    xml_append_number(out, "speed", QUANTITY_SPEED, host->interior.speed);
    g_string_append(out, "/>\n");
    append_link(out, indent, "link", name, host->uplink, "SPLITDUPLEX");
    append_link(out, indent, "loopback", name, host->interior.loopback, "FATPIPE"); /* as in a <cluster> */
    g_string_append_printf(out, "%s<host_link id=\"%s\" up=\"link %s_UP\" down=\"link %s_DOWN\"/>\n", indent, name,
                           name, name);
}

static void append_switch(GString *out, const tree_switch *s)
{
    g_string_append_printf(out, "    <zone id=\"switch %s\" routing=\"Cluster\">\n", s->name);
    g_string_append_printf(out, "      <router id=\"router %s\"/>\n", s->name);
    if (s->backbone > 0) {
        g_string_append_printf(out, "      <backbone id=\"backbone %s\"", s->name);
        xml_append_number(out, "bandwidth", QUANTITY_BANDWIDTH, s->backbone);
        g_string_append(out, " latency=\"0s\"/>\n");
    }
    for (guint i = 0; i < s->hosts->len; i++)
        append_host(out, &g_array_index(s->hosts, tree_host, i));
    for (guint i = 0; i < s->hosts->len; i++) {
        const char *name = g_array_index(s->hosts, tree_host, i).name;
        g_string_append_printf(
            out, "      <route src=\"%s\" dst=\"%s\" symmetrical=\"NO\"><link_ctn id=\"loopback %s\"/></route>\n", name,
            name, name);
    }
    g_string_append(out, "    </zone>\n");
    if (s->above != NO_SWITCH)
        append_link(out, "    ", "uplink", s->name, s->uplink, "SPLITDUPLEX");
}

static void append_route_up(GString *out, const char *below, const char *above)
{
    g_string_append_printf(
        out,
        "    <zoneRoute src=\"switch %s\" dst=\"switch %s\" gw_src=\"router %s\" gw_dst=\"router %s\">\n"
        "      <link_ctn id=\"uplink %s\" direction=\"UP\"/>\n"
        "    </zoneRoute>\n",
        below, above, below, above, below);
}

char *switch_tree_xml(const switch_tree *tree)
{
    int switches = (int)tree->switches->len;
    GString *out = g_string_new(NULL);
    xml_begin_platform(out, tree->overhead);
    if (tree->remarks->len)
        g_string_append_printf(out, "  <!--\n%s  -->\n", tree->remarks->str);
    g_string_append_printf(out, "  <zone id=\"the machine\" routing=\"%s\">\n",
                           switches <= MOST_SWITCHES_FOR_FLOYD ? "Floyd" : "DijkstraCache");
    g_string_append(out, "    <prop id=\"" SWITCH_TREE_PROPERTY "\" value=\"yes\"/>\n");
    for (int number = 0; number < switches; number++)
        append_switch(out, switch_at(tree, number));
    for (int number = 1; number < switches; number++) {
        const tree_switch *s = switch_at(tree, number);
        append_route_up(out, s->name, switch_at(tree, s->above)->name);
    }
    g_string_append(out, "  </zone>\n</platform>\n");
    return g_string_free(out, false);
}
