#include "report/links.h"

#include "platform/check/query.h"

#include <string.h>

static void add_loads(const machine *m, const void *data, GString *answer)
{
    const trace *t = data;
    const int *host = t->bed->placement->host_of_rank;
    g_autoptr(GHashTable) loads = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) hops = g_array_new(false, false, sizeof(simgrid_hop));
    for (const traced_message *each = t->messages->at; each < t->messages->at + t->messages->count; each++) {
        double latency;
        if (each->bytes == 0 || !query_route(m, host[each->from], host[each->to], g_array_set_size(hops, 0), &latency))
            continue;
        for (guint i = 0; i < hops->len; i++) {
            const simgrid_hop *h = &g_array_index(hops, simgrid_hop, i);
            if (!h->is_shared)
                continue;
            link_load *load = g_hash_table_lookup(loads, h->name);
            if (!load) {
                g_hash_table_insert(loads, (gpointer)h->name, load = g_new0(link_load, 1));
                g_strlcpy(load->name, h->name, sizeof load->name);
                const char *valid_end;
                g_utf8_validate(load->name, -1, &valid_end);
                load->name[valid_end - load->name] = '\0';
            }
            load->bytes += (double)each->bytes;
            load->seconds = load->bytes / h->bandwidth;
        }
    }
    g_autoptr(GList) all = g_hash_table_get_values(loads);
    for (const GList *each = all; each; each = each->next)
        g_string_append_len(answer, each->data, sizeof(link_load));
}

static int busiest_first(const void *left, const void *right)
{
    const link_load *a = left, *b = right;
    return a->seconds != b->seconds ? COMPARE(b->seconds, a->seconds) : strverscmp(a->name, b->name);
}

GArray *trace_links(const trace *t, GError **error)
{
    g_autoptr(GString) answer = machine_query(t->bed->study->machine, add_loads, t, error);
    if (!answer)
        return NULL;
    GArray *loads = g_array_new(false, false, sizeof(link_load));
    g_array_sort(g_array_append_vals(loads, answer->str, answer->len / sizeof(link_load)), busiest_first);
    return loads;
}
