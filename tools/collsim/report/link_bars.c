/* The busiest links of each run, as bars. A link's owner stands above its bar, where even a phone has room for it. */
#include "report/figures.h"
#include "report/plot.h"

/* In pixels. */
enum { BAR_PITCH = 36, TITLE_HEIGHT = 30, AXIS_HEIGHT = 72, SIDE = 16, GUTTER = 40, LETTER_WIDTH = 7 };

static void append_panel(GString *script, const traced_run *run, int index, int width)
{
    g_autofree char *title = plot_shortened(run->name, width / (LETTER_WIDTH + 2));
    plot_text(g_string_append(script, "unset label\nset label "), title);
    g_string_append(script, " at graph 0,1 offset 0,0.8\n");
    g_autoptr(GString) bars = g_string_new("0 0\n");
    for (guint i = 0; i < run->links->len; i++) {
        const link_load *load = &g_array_index(run->links, link_load, i);
        g_autofree char *label =
            g_strdup_printf(load->as_busy > 1 ? "%s, and %d more" : "%s", load->owner, load->as_busy - 1);
        g_autofree char *owner = plot_shortened(label, width / LETTER_WIDTH);
        plot_text(g_string_append(script, "set label "), owner);
        g_string_append_printf(script, " at 0,%u-0.42 offset 0.5,0 front font ',12'\n", i);
        g_string_append_printf(bars, "%.12g %u\n", load->seconds, i);
    }
    g_string_append_printf(script,
                           "$bars%d << END\n%sEND\n"
                           "plot $bars%d using ($1/2):2:($1/2):(0.15) with boxxyerror lc rgb '%s' notitle\n",
                           index, bars->str, index, index ? FAINT : plot_colour(0));
}

GString *figure_links(const void *of_runs, int width)
{
    const traced_runs *runs = of_runs;
    double most = 0;
    int bars = 0;
    for (const traced_run *run = runs->at; run < runs->at + runs->count; run++) {
        most = fmax(most, traced_run_busiest_link(run).seconds);
        bars = MAX(bars, (int)run->links->len);
    }
    if (most <= 0)
        return NULL;
    int columns = width < FULL_WIDTH ? 1 : runs->count, rows = runs->count / columns;
    int panel_height = TITLE_HEIGHT + bars * BAR_PITCH + AXIS_HEIGHT, pitch = width / columns;
    int panel_width = pitch - SIDE - (columns > 1 ? GUTTER : 2 * SIDE), height = rows * panel_height;
    GString *script = plot_new(width, height);
    const double room_after_longest = 1.02;
    plot_time_axis(script, most * room_after_longest, panel_width);
    g_string_append_printf(script,
                           "set yrange [%d-0.6:-0.8]\nunset ytics\nset grid xtics ls 99\n"
                           "set xlabel 'time that the link needs for its bytes'\nset multiplot\n",
                           bars);
    for (int i = 0; i < runs->count; i++) {
        plot_panel(script, width, height,
                   (plot_box){i % columns * pitch + SIDE, i / columns * panel_height + TITLE_HEIGHT, panel_width,
                              bars * BAR_PITCH});
        append_panel(script, &runs->at[i], i, panel_width);
    }
    return g_string_append(script, "unset multiplot\n");
}
