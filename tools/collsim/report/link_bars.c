/* The busiest links of each run, as bars. */
#include "report/figures.h"
#include "report/plot.h"

enum { WIDTH = 1120, BARS = 8, BAR_HEIGHT = 24, LONGEST_LABEL = 40 };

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
