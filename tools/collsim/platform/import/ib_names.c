#include "platform/import/ib_names.h"

#include "platform/import/wiring.h"
#include "support/pattern.h"

/* No host has more adapters, so a name that more of them share is that of a product or a disk image. */
enum { MOST_ADAPTERS_A_HOST = 16 };

/* An adapter keeps its maker's description until the host's start-up writes "NAME HCA-1" or "NAME mlx5_0". */
#define MAKERS_DESCRIPTION \
    "Mellanox Technologies|^(MT\\d{4,5} |ConnectX|InfiniHost|BlueField|NVIDIA |QLogic|Voltaire |Topspin |HP Lion)"
#define DEVICE_NAME "^((?-i:HCA-)\\d+|(mlx\\d|hfi1)_\\w+|(qib|mthca|ipath|ehca)\\d|ibp\\d+s\\d\\w*)$"
#define PLACEHOLDER_NAME "^(localhost(\\..*)?|none|unknown)$"
#define NOT_A_HOST "Aggregation Node|^MF\\d;|BridgeX"
#define SERVICE_NAME                                                                                                 \
    "(^|[^a-z])(oss|mds|mgs|ost|mdt|nsd|nfs|gpfs|lustre|beegfs|ceph|gluster|storage|lnet|ufm|login|frontend|master|" \
    "head|admin|mgmt)([^a-z]|$)"

bool ib_is_host_adapter(const ib_node *node)
{
    return node->kind == IB_ADAPTER && !pattern_matches(NOT_A_HOST, node->description);
}

bool is_service_host(const char *name) { return pattern_matches(SERVICE_NAME, name); }

/* The first word of the description that does not name a device. */
static char *described_host(const ib_node *node)
{
    if (!ib_is_host_adapter(node) || pattern_matches(MAKERS_DESCRIPTION, node->description))
        return NULL;
    g_auto(GStrv) words = g_strsplit_set(node->description, " :/,;", -1);
    char **word = words;
    while (*word && (!**word || pattern_matches(DEVICE_NAME, *word)))
        word++;
    return *word && is_host_name(*word) && !pattern_matches(PLACEHOLDER_NAME, *word) ? g_strdup(*word) : NULL;
}

static void forget_common_names(GPtrArray *names)
{
    g_auto(name_set) distinct = names_new();
    g_autofree int *adapters = g_new0(int, names->len);
    for (guint node = 0; node < names->len; node++)
        if (names->pdata[node])
            adapters[names_add(&distinct, names->pdata[node])]++;
    for (guint node = 0; node < names->len; node++)
        if (names->pdata[node] && adapters[names_find(&distinct, names->pdata[node])] > MOST_ADAPTERS_A_HOST)
            g_clear_pointer(&names->pdata[node], g_free);
}

/* Each port of a card may be a node of its own. One without a name takes that of the card's other port. */
static void share_names_on_cards(const ib_subnet *subnet, GPtrArray *names)
{
    enum { MOST_NODES_A_CARD = 2 }; /* a system with more is a chassis of blades */
    g_auto(name_set) systems = names_new();
    g_autofree int *members = g_new0(int, names->len);
    g_autofree const char **system_names = g_new0(const char *, names->len);
    for (guint node = 0; node < names->len; node++) {
        const ib_node *adapter = ib_node_at(subnet, (int)node);
        if (!adapter->system || !ib_is_host_adapter(adapter))
            continue;
        int system = names_add(&systems, adapter->system);
        members[system]++;
        if (names->pdata[node])
            system_names[system] = names->pdata[node];
    }
    for (guint node = 0; node < names->len; node++) {
        const ib_node *adapter = ib_node_at(subnet, (int)node);
        if (names->pdata[node] || !adapter->system || !ib_is_host_adapter(adapter))
            continue;
        int system = names_find(&systems, adapter->system);
        if (members[system] <= MOST_NODES_A_CARD)
            names->pdata[node] = g_strdup(system_names[system]);
    }
}

GPtrArray *ib_host_names(const ib_subnet *subnet)
{
    GPtrArray *names = g_ptr_array_new_full(subnet->nodes->len, g_free);
    for (guint node = 0; node < subnet->nodes->len; node++)
        g_ptr_array_add(names, described_host(ib_node_at(subnet, (int)node)));
    forget_common_names(names);
    share_names_on_cards(subnet, names);
    return names;
}

char *ib_switch_name(const ib_node *node)
{
    /* A managed switch says "MF0;NAME:MODEL/U1". Others say what they are, unless a map of names was given. */
    const char *name = strchr(node->description, ';');
    if (name && g_str_has_prefix(node->description, "MF"))
        return g_strndup(name + 1, strcspn(name + 1, ":"));
    return g_strdup(is_host_name(node->description) ? node->description : node->id);
}
