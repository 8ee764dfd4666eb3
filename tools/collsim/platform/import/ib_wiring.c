#include "platform/import/ib_wiring.h"

#include "base/memory.h"
#include "platform/import/ib_names.h"
#include "platform/import/remarks.h"
#include "support/problem.h"
#include "support/units.h"

typedef struct {
    const ib_subnet *subnet;
    GPtrArray *host_of_node; /* names; NULL for a node that is in no host of the platform */
    int *switch_of_node;     /* -1 for a node that is no switch */
    double default_rate;
    wiring *w;
    GPtrArray *remarks;
} builder;

static void set_host(builder *b, guint node, const char *name)
{
    char *copy = g_strdup(name);
    g_free(b->host_of_node->pdata[node]);
    b->host_of_node->pdata[node] = copy;
}

/* An adapter without a name may be a second one of a named host, and no hostfile could list it. So such adapters become
 * hosts only where they are the rule. */
static void choose_all_hosts(builder *b)
{
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    guint named = 0;
    for (guint node = 0; node < b->subnet->nodes->len; node++) {
        const ib_node *adapter = ib_node_at(b->subnet, (int)node);
        if (b->host_of_node->pdata[node])
            named++;
        else if (ib_is_host_adapter(adapter) && is_host_name(adapter->id))
            g_ptr_array_add(unnamed, (gpointer)adapter->id);
    }
    if (named > unnamed->len) {
        remark_on_names(b->remarks, "left out: adapters that do not name their host", unnamed);
        return;
    }
    for (guint i = 0; i < unnamed->len; i++)
        set_host(b, names_find(&b->subnet->ids, unnamed->pdata[i]), unnamed->pdata[i]);
    remark_on_names(b->remarks, "assumed: adapters that do not name their host are hosts, named by GUID", unnamed);
}

/* Slurm and the adapters may spell a host differently: in other letter case, or without its domain. */
static char *short_name(const char *name) { return g_ascii_strdown(name, (gssize)strcspn(name, ".")); }

static void choose_wanted_hosts(builder *b, const name_set *wanted)
{
    g_autoptr(GHashTable) by_short_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int host = 0; host < names_count(wanted); host++)
        g_hash_table_insert(by_short_name, short_name(names_at(wanted, host)), names_at(wanted, host));
    g_auto(name_set) others = names_new();
    for (guint node = 0; node < b->subnet->nodes->len; node++) {
        const ib_node *adapter = ib_node_at(b->subnet, (int)node);
        const char *name = b->host_of_node->pdata[node] ? b->host_of_node->pdata[node] : adapter->id;
        if (!ib_is_host_adapter(adapter))
            continue;
        g_autofree char *key = short_name(name);
        const char *match = names_find(wanted, name) >= 0 ? name : g_hash_table_lookup(by_short_name, key);
        if (!match)
            names_add(&others, name);
        set_host(b, node, match);
    }
    remark_on_names(b->remarks, "left out: hosts and unnamed adapters that topology.conf does not list", others.list);
}

static void add_switches(builder *b)
{
    for (guint node = 0; node < b->subnet->nodes->len; node++) {
        const ib_node *s = ib_node_at(b->subnet, (int)node);
        g_autofree char *name = s->kind == IB_SWITCH ? ib_switch_name(s) : NULL;
        b->switch_of_node[node] = name ? wiring_add_switch(b->w, name) : -1;
    }
}

static double rate_of(const builder *b, const ib_link *link) { return link->rate > 0 ? link->rate : b->default_rate; }

static void add_cable(builder *b, const ib_link *link)
{
    const char *hosts[] = {b->host_of_node->pdata[link->ends[0]], b->host_of_node->pdata[link->ends[1]]};
    int switches[] = {b->switch_of_node[link->ends[0]], b->switch_of_node[link->ends[1]]};
    if (switches[0] >= 0 && switches[1] >= 0)
        wiring_join_switches(b->w, switches[0], switches[1], rate_of(b, link));
    if (hosts[0] && hosts[1])
        switches[0] = switches[1] = wiring_add_switch(b->w, "direct cable");
    for (int end = 0; end < 2; end++)
        if (hosts[end] && switches[!end] >= 0)
            wiring_join_host(b->w, hosts[end], switches[!end], rate_of(b, link));
}

/* For a switch of topology.conf: a cable like those that its hosts would have, on the switch of the same name or GUID.
 * Its rate is 0 if there is no such switch. */
static GArray *cables_by_switch_name(const builder *b, const wiring *wanted)
{
    g_autofree double *adapter_rates = g_new0(double, b->subnet->nodes->len);
    for (guint i = 0; i < b->subnet->links->len; i++) {
        const ib_link *link = ib_link_at(b->subnet, i);
        for (int end = 0; end < 2; end++)
            if (ib_is_host_adapter(ib_node_at(b->subnet, link->ends[!end])))
                adapter_rates[link->ends[end]] = MAX(adapter_rates[link->ends[end]], rate_of(b, link));
    }
    g_auto(name_set) wanted_names = names_new();
    for (int s = 0; s < wiring_switch_count(wanted); s++)
        names_add(&wanted_names, wiring_switch_at(wanted, s)->name);
    GArray *cables = g_array_set_size(g_array_new(false, true, sizeof(host_cable)), wiring_switch_count(wanted));
    for (guint node = 0; node < b->subnet->nodes->len; node++) {
        int own = b->switch_of_node[node];
        if (own < 0)
            continue;
        int s = MAX(names_find(&wanted_names, ib_node_at(b->subnet, (int)node)->id),
                    names_find(&wanted_names, wiring_switch_at(b->w, own)->name));
        if (s >= 0)
            g_array_index(cables, host_cable, s) = (host_cable){.to_switch = own, .rate = adapter_rates[node]};
    }
    return cables;
}

/* The cables of each host, as arrays of host_cable. */
static GPtrArray *cables_by_host(const wiring *w)
{
    GPtrArray *cables = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int host = 0; host < names_count(&w->hosts); host++)
        g_ptr_array_add(cables, g_array_new(false, false, sizeof(host_cable)));
    for (guint i = 0; i < w->host_cables->len; i++)
        g_array_append_vals(cables->pdata[wiring_host_cable(w, i)->host], wiring_host_cable(w, i), 1);
    return cables;
}

/* A wanted host may have been down, or its adapter unnamed. It is wired like a neighbour in topology.conf. */
static void add_unseen_hosts(builder *b, const wiring *wanted)
{
    g_autoptr(GPtrArray) seen_cables = cables_by_host(b->w);
    g_autoptr(GArray) by_name = cables_by_switch_name(b, wanted);
    g_autofree const GArray **neighbours_cables = g_new0(const GArray *, wiring_switch_count(wanted));
    for (guint i = 0; i < wanted->host_cables->len; i++) {
        const host_cable *listed = wiring_host_cable(wanted, i);
        int host = names_find(&b->w->hosts, names_at(&wanted->hosts, listed->host));
        const GArray **best = &neighbours_cables[listed->to_switch];
        if (host >= 0 && (!*best || ((GArray *)seen_cables->pdata[host])->len > (*best)->len))
            *best = seen_cables->pdata[host];
    }
    g_autoptr(GPtrArray) guessed = g_ptr_array_new();
    for (guint i = 0; i < wanted->host_cables->len; i++) {
        const host_cable *listed = wiring_host_cable(wanted, i);
        const GArray *like = neighbours_cables[listed->to_switch];
        const host_cable *cables = like ? (void *)like->data : &g_array_index(by_name, host_cable, listed->to_switch);
        char *name = names_at(&wanted->hosts, listed->host);
        if (names_find(&b->w->hosts, name) >= 0 || cables[0].rate == 0)
            continue;
        for (guint j = 0; j < (like ? like->len : 1); j++)
            wiring_join_host(b->w, name, cables[j].to_switch, cables[j].rate);
        g_ptr_array_add(guessed, name);
    }
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    for (int host = 0; host < names_count(&wanted->hosts); host++)
        if (names_find(&b->w->hosts, names_at(&wanted->hosts, host)) < 0)
            g_ptr_array_add(lost, names_at(&wanted->hosts, host));
    remark_on_names(b->remarks, "assumed: hosts that no adapter names are wired like their neighbours in topology.conf",
                    guessed);
    remark_on_names(b->remarks, "left out: hosts of topology.conf whose switch ibnetdiscover does not show", lost);
}

static int compare_links_by_rate(gconstpointer a, gconstpointer b)
{
    const ib_link *x = a, *y = b;
    return x->rate != y->rate ? COMPARE(y->rate, x->rate) : g_strcmp0(x->label, y->label);
}

static void remark_on_links(const builder *b)
{
    g_autoptr(GArray) links = g_array_copy(b->subnet->links);
    g_array_sort(links, compare_links_by_rate);
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (guint first = 0, end = 0; first < links->len; first = end) {
        const ib_link *link = &g_array_index(links, ib_link, first);
        while (end < links->len && g_array_index(links, ib_link, end).label == link->label)
            end++;
        g_autofree char *rate = format_bandwidth(rate_of(b, link));
        if (link->label)
            g_string_append_printf(kinds, "%s%u of %s (%s)", kinds->len ? ", " : "", end - first, link->label, rate);
        else
            remark(b->remarks, "assumed: links whose rate is not given carry %s (--bandwidth): %u", rate, end - first);
    }
    if (kinds->len)
        remark(b->remarks, "links: %s", kinds->str);
    if (b->subnet->idle_ports)
        remark(b->remarks, "left out: ports whose link is down or absent: %d", b->subnet->idle_ports);
}

static void remark_on_other_nodes(const builder *b)
{
    int routers = 0, inner_adapters = 0;
    g_autoptr(GPtrArray) unlisted = g_ptr_array_new();
    for (guint i = 0; i < b->subnet->nodes->len; i++) {
        const ib_node *node = ib_node_at(b->subnet, (int)i);
        if (node->kind == IB_SWITCH && !node->is_listed)
            g_ptr_array_add(unlisted, (gpointer)node->id);
        routers += node->kind == IB_ROUTER;
        inner_adapters += node->kind == IB_ADAPTER && !ib_is_host_adapter(node);
    }
    remark_on_names(b->remarks, "the text may be cut short: switches whose own ports are not listed", unlisted);
    if (routers)
        remark(b->remarks, "left out: routers to other subnets: %d", routers);
    if (inner_adapters)
        remark(b->remarks, "left out: aggregation nodes and gateways inside switches: %d", inner_adapters);
}

wiring *ib_wiring(const ib_subnet *subnet, const wiring *wanted, double rate, GPtrArray *remarks, GError **error)
{
    g_autoptr(wiring) w = wiring_new(true);
    g_autoptr(GPtrArray) host_of_node = ib_host_names(subnet);
    g_autofree int *switch_of_node = g_new(int, subnet->nodes->len);
    builder b = {subnet, host_of_node, switch_of_node, rate, w, remarks};
    remark_on_links(&b);
    remark_on_other_nodes(&b);
    if (wanted)
        choose_wanted_hosts(&b, &wanted->hosts);
    else
        choose_all_hosts(&b);
    add_switches(&b);
    for (guint i = 0; i < subnet->links->len; i++)
        add_cable(&b, ib_link_at(subnet, i));
    if (wanted)
        add_unseen_hosts(&b, wanted);
    if (wanted && names_count(&w->hosts) == 0) {
        bad_input(error, "topology.conf and ibnetdiscover have no host or switch in common; import one of them alone");
        return NULL;
    }
    return g_steal_pointer(&w);
}
