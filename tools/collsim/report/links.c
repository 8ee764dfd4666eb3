#include "report/links.h"

#include "platform/check/query.h"
#include "report/figures.h"
#include "report/plot.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 1120, BARS = 8, BAR_HEIGHT = 24, LONGEST_LABEL = 40 };

static void add_loads(const machine *m, const void *data, GString *answer)
{
    const trace *t = data;
    const int *host = t->bed->placement->host_of_rank;
    g_autoptr(GHashTable) loads = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) hops = g_array_new(false, false, sizeof(simgrid_hop));
    for (const traced_message *each = t->tape->at; each < t->tape->at + t->tape->count; each++) {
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

/* Generated names differ at their ends. */
static char *shortened(const char *name)
{
    long excess = g_utf8_strlen(name, -1) - LONGEST_LABEL;
    return excess > 0 ? g_strconcat("…", g_utf8_offset_to_pointer(name, excess + 1), NULL) : g_strdup(name);
}

static void append_panel(GString *script, const exhibit *run, int index)
{
    g_string_append_printf(script, "set ytics ('' -1) scale 0 font ',10'\n$bars%d << END\n0 0\n", index);
    g_autoptr(GString) tics = g_string_new(NULL);
    for (guint i = 0; i < MIN(run->links->len, BARS); i++) {
        const link_load *load = &g_array_index(run->links, link_load, i);
        g_autofree char *label = shortened(load->name);
        g_string_append_printf(script, "%.12g %u\n", load->seconds, i);
        plot_tic(tics, "y", label, i);
    }
    g_string_append_printf(script, "END\n%sset title ", tics->str);
    plot_text(script, run->label);
    g_string_append_printf(script, "\nplot $bars%d using ($1/2):2:($1/2):(0.36) with boxxyerror lc rgb '%s' notitle\n",
                           index, index ? FAINT : plot_colour(0));
}

GString *figure_links(const exhibit *runs, int count)
{
    double most = 0;
    int bars = 0;
    for (const exhibit *run = runs; run < runs + count; run++) {
        most = fmax(most, run->links->len ? g_array_index(run->links, link_load, 0).seconds : 0);
        bars = MAX(bars, (int)MIN(run->links->len, BARS));
    }
    if (most <= 0)
        return NULL;
    GString *script = plot_new(WIDTH, 110 + bars * BAR_HEIGHT);
    plot_time_axis(script, "x", most * 1.02);
    g_string_append_printf(
        script,
        "set yrange [%d-0.4:-0.6]\nset grid xtics ls 99\nset xlabel 'time that the link needs for its bytes'\n"
        "set lmargin 27\nset rmargin 4\nset multiplot layout 1,%d\n",
        bars, count);
    for (int i = 0; i < count; i++)
        append_panel(script, &runs[i], i);
    return g_string_append(script, "unset multiplot\n");
}
