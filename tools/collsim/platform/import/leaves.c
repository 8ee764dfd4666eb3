#include "platform/import/leaves.h"

#include "platform/import/remarks.h"

enum { MOST_RAILS = 32 }; /* keeps the count of pairs linear in the cables */

/* The hosts and switches as one graph, in which host h is the node after the switches + h. */
static graph *attachments_new(const wiring *w, const int *merged_into)
{
    int switches = wiring_switch_count(w);
    g_autoptr(GArray) edges = g_array_new(false, false, sizeof(graph_edge));
    for (guint i = 0; i < w->host_cables->len; i++) {
        const host_cable *cable = wiring_host_cable(w, i);
        graph_edge edge = {.a = merged_into ? merged_into[cable->to_switch] : cable->to_switch,
                           .b = switches + cable->host,
                           .rate = cable->rate,
                           .cables = 1};
        g_array_append_val(edges, edge);
    }
    return graph_new(switches + names_count(&w->hosts), edges, NULL);
}

/* Two switches are rails of one leaf if each shares most of its hosts with the other. A lone server with a cable into
 * each of two racks joins nothing. */
static int *merge_rails(const wiring *w)
{
    int switches = wiring_switch_count(w);
    g_autoptr(graph) attached = attachments_new(w, NULL);
    g_autofree int *shared = g_new(int, switches);
    int *sets = sets_new(switches);
    for (int s = 0; s < switches; s++) {
        memset(shared, 0, switches * sizeof *shared);
        for (int i = 0; i < graph_degree(attached, s); i++) {
            int host = graph_neighbour(attached, s, i);
            for (int j = 0; j < MIN(graph_degree(attached, host), MOST_RAILS); j++) {
                int other = graph_neighbour(attached, host, j);
                if (2 * ++shared[other] > MAX(graph_degree(attached, s), graph_degree(attached, other)))
                    sets_join(sets, s, other);
            }
        }
    }
    sets_flatten(sets, switches);
    return sets;
}

/* For each switch, whether it is in the connected part that has the most hosts. */
static bool *find_main_island(const wiring *w, const graph *attached, const int *leaf_of_switch)
{
    int switches = wiring_switch_count(w);
    g_autofree int *islands = g_memdup2(leaf_of_switch, switches * sizeof(int));
    for (guint i = 0; i < w->switch_cables->len; i++) {
        const graph_edge *cable = &g_array_index(w->switch_cables, graph_edge, i);
        sets_join(islands, cable->a, cable->b);
    }
    sets_flatten(islands, switches);
    g_autofree int *hosts = g_new0(int, switches);
    int largest = 0;
    for (int s = 0; s < switches; s++) {
        hosts[islands[s]] += graph_degree(attached, s);
        if (hosts[islands[s]] > hosts[largest])
            largest = islands[s];
    }
    bool *is_in_it = g_new(bool, switches);
    for (int s = 0; s < switches; s++)
        is_in_it[s] = islands[s] == largest;
    return is_in_it;
}

/* The leaf with most of the host's capacity, or of those the smallest: Slurm's users often list all hosts once more
 * under one switch, for the Ethernet. */
static bool is_better_home(const graph *attached, const graph_edge *edge, const graph_edge *best)
{
    if (!best || edge->rate != best->rate)
        return !best || edge->rate > best->rate;
    return graph_degree(attached, edge->a) < graph_degree(attached, best->a);
}

/* Gives the number of leaves that the host has a usable cable to. */
static int place_host(const wiring *w, const graph *attached, const bool *is_usable, int host, leaves *found)
{
    int node = wiring_switch_count(w) + host, usable = 0;
    const graph_edge *home = NULL;
    for (int i = 0; i < graph_degree(attached, node); i++) {
        const graph_edge *edge = graph_edge_at(attached, node, i);
        if (is_usable && !is_usable[edge->a])
            continue;
        usable++;
        found->host_rates[host] += edge->rate;
        found->host_cables[host] += edge->cables;
        if (is_better_home(attached, edge, home))
            home = edge;
    }
    found->leaf_of_host[host] = home ? home->a : -1;
    if (home && !w->lists_every_cable) {
        found->host_rates[host] = home->rate;
        found->host_cables[host] = home->cables;
    }
    return usable;
}

leaves leaves_find(const wiring *w, GPtrArray *remarks)
{
    int hosts = names_count(&w->hosts);
    leaves found = {merge_rails(w), g_new(int, hosts), g_new0(double, hosts), g_new0(double, hosts)};
    g_autoptr(graph) attached = attachments_new(w, found.leaf_of_switch);
    g_autofree bool *is_usable = w->lists_every_cable ? find_main_island(w, attached, found.leaf_of_switch) : NULL;

    g_autoptr(GPtrArray) cut_off = g_ptr_array_new();
    g_autoptr(GPtrArray) straddling = g_ptr_array_new();
    g_autoptr(GPtrArray) multi_rail = g_ptr_array_new();
    for (int host = 0; host < hosts; host++) {
        int leaf_count = place_host(w, attached, is_usable, host, &found);
        if (leaf_count != 1)
            g_ptr_array_add(leaf_count == 0 ? cut_off : straddling, names_at(&w->hosts, host));
        if (found.host_cables[host] > 1)
            g_ptr_array_add(multi_rail, names_at(&w->hosts, host));
    }
    remark_on_names(remarks, "left out: hosts on islands that have no link to the largest", cut_off);
    remark_on_names(remarks, "assumed: hosts with several cables use them as one link", multi_rail);
    remark_on_names(remarks, "assumed: hosts on several unrelated switches are on just one of them", straddling);
    return found;
}

void leaves_clear(leaves *found)
{
    g_free(found->leaf_of_switch);
    g_free(found->leaf_of_host);
    g_free(found->host_rates);
    g_free(found->host_cables);
}
