/* The full form has a record for each node, with a line for each port that has a link:
 *
 *     Switch 36 "S-00a0"              # "leaf1" base port 0 lid 9 lmc 0
 *     [1]    "H-00b0"[1](b1)          # "n01 HCA-1" lid 72 4xEDR
 *
 * With -p, each port is a line of its own:
 *
 *     SW 9 1 0x00a0 4x EDR - CA 72 1 0x00b1 ( 'leaf1' - 'n01 HCA-1' )
 */
#include "platform/import/ib_subnet.h"

#include "platform/import/wiring.h"
#include "support/pattern.h"
#include "support/problem.h"
#include "support/text.h"

#define NODE_LINE "^(Switch|Ca|Hca|Rt) +\\d+ +\"([^\"]+)\"(?: *# *\"(.*)\")?"
#define PORT_LINE "^\\[(\\d{1,3})\\][^\"]*\"([^\"]+)\" *\\[(\\d{1,3})\\][^#]*(?:#[^\"]*(?:\"(.*)\")?(.*))?$"
#define PORT_END "(SW|CA|RT) +\\d+ +(\\d{1,3}) +0x([0-9a-f]{1,16})"
#define REPORT_LINE "^" PORT_END " +(\\S+) +(\\S+)(?: +- +" PORT_END "(?: +\\( *'(.*)' +- +'(.*)' *\\))?$| +[^- ].*|$)"
#define PORT_START "^\\[\\d+(\\]|$)"
#define NODE_START "^(Switch|Ca|Hca|Rt) +\\d+( +[\"“]|$)"
#define REPORT_START "^(SW|CA|RT) +\\d+ +\\d"
#define WIDTH_AND_SPEED "\\b(1|2|4|8|12)x ?([a-z]DR(?:10)?)\\b"

#define GIGABIT (1e9 / 8)

/* The data that one lane carries, without the bits of its encoding. */
static const struct {
    const char *name;
    double rate;
} lanes[] = {
    {"SDR", 2.5 * GIGABIT * 8 / 10},
    {"DDR", 5 * GIGABIT * 8 / 10},
    {"QDR", 10 * GIGABIT * 8 / 10},
    {"FDR10", 10.3125 * GIGABIT * 64 / 66},
    {"FDR", 14.0625 * GIGABIT * 64 / 66},
    {"EDR", 25.78125 * GIGABIT * 64 / 66},
    {"HDR", 50 * GIGABIT}, /* from here on, the signal is faster by what the encoding takes */
    {"NDR", 100 * GIGABIT},
    {"XDR", 200 * GIGABIT},
};

ib_subnet *ib_subnet_new(void)
{
    ib_subnet *subnet = g_new(ib_subnet, 1);
    *subnet = (ib_subnet){.ids = names_new(),
                          .nodes = g_array_new(false, false, sizeof(ib_node)),
                          .links = g_array_new(false, false, sizeof(ib_link)),
                          .link_at_port = g_hash_table_new(NULL, NULL),
                          .strings = g_string_chunk_new(1 << 12)};
    return subnet;
}

void ib_subnet_free(ib_subnet *subnet)
{
    names_clear(&subnet->ids);
    g_array_unref(subnet->nodes);
    g_array_unref(subnet->links);
    g_hash_table_unref(subnet->link_at_port);
    g_string_chunk_free(subnet->strings);
    g_free(subnet);
}

bool ib_subnet_recognises(const char *line)
{
    return pattern_matches(NODE_START, line) || pattern_matches(REPORT_START, line);
}

/* "Switch", "SW" and the id "S-..." all start alike, and so do the names of routers. */
static ib_node_kind kind_by_initial(const char *word)
{
    char initial = g_ascii_toupper(*word);
    return initial == 'S' ? IB_SWITCH : initial == 'R' ? IB_ROUTER : IB_ADAPTER;
}

static int add_node(ib_subnet *subnet, const char *id)
{
    int number = names_add(&subnet->ids, id);
    if (number == (int)subnet->nodes->len) {
        ib_node added = {.kind = kind_by_initial(id), .id = names_at(&subnet->ids, number), .description = ""};
        g_array_append_val(subnet->nodes, added);
    }
    return number;
}

static void describe(ib_subnet *subnet, int node, const char *description)
{
    if (*description)
        ib_node_at(subnet, node)->description = g_string_chunk_insert_const(subnet->strings, description);
}

static void read_rate(ib_subnet *subnet, const char *text, ib_link *link)
{
    g_auto(GStrv) groups = pattern_groups(WIDTH_AND_SPEED, text);
    for (size_t i = 0; groups && i < G_N_ELEMENTS(lanes); i++) {
        if (g_ascii_strcasecmp(groups[2], lanes[i].name) != 0)
            continue;
        int width = (int)strtol(groups[1], NULL, 10);
        if (link->rate > 0 && link->rate <= width * lanes[i].rate) /* the other end said less */
            return;
        g_autofree char *label = g_strdup_printf("%dx%s", width, lanes[i].name);
        link->rate = width * lanes[i].rate;
        link->label = g_string_chunk_insert_const(subnet->strings, label);
    }
}

typedef struct {
    int node;
    const char *number;
} port;

static gpointer port_key(port p)
{
    enum { PORTS_A_NODE = 1000 }; /* the forms allow three digits */
    return GSIZE_TO_POINTER((gsize)p.node * PORTS_A_NODE + strtoul(p.number, NULL, 10));
}

static void add_link(ib_subnet *subnet, port near, port far, const char *rate_text)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(subnet->link_at_port, port_key(near)));
    if (!number)
        number = GPOINTER_TO_UINT(g_hash_table_lookup(subnet->link_at_port, port_key(far)));
    if (!number) {
        ib_link added = {.ends = {near.node, far.node}};
        number = g_array_append_val(subnet->links, added)->len;
        g_hash_table_insert(subnet->link_at_port, port_key(near), GUINT_TO_POINTER(number));
        g_hash_table_insert(subnet->link_at_port, port_key(far), GUINT_TO_POINTER(number));
    }
    read_rate(subnet, rate_text, ib_link_at(subnet, number - 1));
}

typedef struct {
    ib_subnet *subnet;
    int node;           /* of the record being read, or -1 */
    const char *system; /* of the next record */
} file_reader;

static void read_node_line(file_reader *r, char **groups)
{
    const char *kind = groups[1], *id = groups[2], *description = groups[3];
    r->node = add_node(r->subnet, id);
    ib_node *node = ib_node_at(r->subnet, r->node);
    node->kind = kind_by_initial(kind);
    node->is_listed = true;
    node->system = g_steal_pointer(&r->system);
    if (!*node->description) /* --node-name-map only changes what other nodes' records call an adapter */
        describe(r->subnet, r->node, description);
}

static void read_port_line(file_reader *r, char **groups)
{
    port near = {r->node, groups[1]}, far = {add_node(r->subnet, groups[2]), groups[3]};
    describe(r->subnet, far.node, groups[4]);
    add_link(r->subnet, near, far, *groups[5] ? groups[5] : strrchr(groups[0], ']'));
}

/* The groups are those of PORT_END. */
static port reported_port(ib_subnet *subnet, char **groups)
{
    static const char initials[] = {[IB_SWITCH] = 'S', [IB_ADAPTER] = 'H', [IB_ROUTER] = 'R'};
    g_autofree char *id = g_strdup_printf("%c-%016" G_GINT64_MODIFIER "x", initials[kind_by_initial(groups[0])],
                                          g_ascii_strtoull(groups[2], NULL, 16));
    return (port){add_node(subnet, id), groups[1]};
}

static void read_report_line(ib_subnet *subnet, char **groups)
{
    enum { NEAR_END = 1, WIDTH = 4, SPEED, FAR_END, NEAR_DESCRIPTION = 9, FAR_DESCRIPTION };
    if (!*groups[FAR_END]) {
        subnet->idle_ports++;
        return;
    }
    port near = reported_port(subnet, groups + NEAR_END), far = reported_port(subnet, groups + FAR_END);
    ib_node_at(subnet, near.node)->is_listed = true;
    describe(subnet, near.node, groups[NEAR_DESCRIPTION]);
    describe(subnet, far.node, groups[FAR_DESCRIPTION]);
    g_autofree char *rate_text = g_strconcat(groups[WIDTH], groups[SPEED], NULL);
    add_link(subnet, near, far, rate_text);
}

/* Other lines say nothing of the wiring: GUIDs, chassis, progress and warnings. */
static bool read_line(file_reader *r, const char *line, GError **error)
{
    g_auto(GStrv) groups = NULL;
    if (r->node >= 0 && (groups = pattern_groups(PORT_LINE, line))) {
        read_port_line(r, groups);
    } else if ((groups = pattern_groups(REPORT_LINE, line))) {
        read_report_line(r->subnet, groups);
    } else if ((groups = pattern_groups(NODE_LINE, line))) {
        read_node_line(r, groups);
    } else if (g_str_has_prefix(line, "sysimgguid=")) {
        g_autofree char *guid = g_strndup(line, strcspn(line, " #"));
        r->system = g_string_chunk_insert_const(r->subnet->strings, guid);
    } else if (ib_subnet_recognises(line) || (r->node >= 0 && pattern_matches(PORT_START, line))) {
        return bad_input(error, "'%.80s' is cut short or changed; give the text as ibnetdiscover printed it", line);
    }
    if (r->subnet->links->len > MOST_CABLES)
        return bad_input(error, "there are more than %d links, which is the limit", MOST_CABLES);
    return true;
}

bool ib_subnet_add(ib_subnet *subnet, const char *path, char *const *lines, GError **error)
{
    file_reader r = {.subnet = subnet, .node = -1};
    for (guint i = 0; lines[i]; i++) {
        g_autofree char *line = text_plain(lines[i]);
        if (!read_line(&r, line, error)) {
            g_prefix_error(error, "%s:%u: ", path, i + 1);
            return false;
        }
    }
    return true;
}
