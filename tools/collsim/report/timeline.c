/* Timelines: for each rank and moment, how far its farthest message under way goes. */
#include "report/figures.h"
#include "report/plot.h"

#include <string.h>

/* In pixels. */
enum { PANEL_HEIGHT = 200, TITLE_HEIGHT = 28, AXIS_HEIGHT = 38, LEFT = 76, RIGHT = 24, AXIS_TITLE_LEFT = 10 };
enum { KEY_MARGIN = 8, KEY_LINE = 20, KEY_WIDTH = 270, LETTER_WIDTH = 8 };

enum { MOST_ROWS = 128, COLUMNS = 500 }; /* of the cells that a panel is painted in */
/* A message's shade is INSIDE_HOST plus its level. */
enum { RETURNED, WAITING, INSIDE_HOST };

typedef struct {
    const level_map *map;
    const layout *layout;
    int rows;
    double length;
    int width;
} canvas;

static void paint(guchar *cells, const canvas *c, int rank, double from, double to, int shade)
{
    guchar *row = cells + (size_t)((int64_t)c->map->ranks.group_of[rank] * c->rows / c->layout->ranks) * COLUMNS;
    int first = (int)fmin(COLUMNS - 1, round(from / c->length * COLUMNS));
    int end = CLAMP((int)round(to / c->length * COLUMNS), first + 1, COLUMNS);
    for (int column = first; column < end; column++)
        row[column] = MAX(row[column], shade);
}

static guchar *paint_trace(const canvas *c, const trace *t)
{
    const layout *where = c->layout;
    guchar *cells = g_malloc0((size_t)c->rows * COLUMNS);
    for (int rank = 0; rank < where->ranks; rank++)
        paint(cells, c, rank, trace_entry(t, rank), trace_finish(t, rank), WAITING);
    for (const traced_message *m = t->messages->at; m < t->messages->at + t->messages->count; m++) {
        int reach = level_between(c->map, m->from, m->to);
        if (m->received < 0)
            continue;
        paint(cells, c, m->from, m->matched, m->received, INSIDE_HOST + reach);
        paint(cells, c, m->to, m->matched, m->received, INSIDE_HOST + reach);
    }
    return cells;
}

static bool has_run(const guchar *row, int first, int end, int shade)
{
    for (int column = first; column < end; column++)
        if (row[column] != shade)
            return false;
    return (first == 0 || row[first - 1] != shade) && (end == COLUMNS || row[end] != shade);
}

/* Equal runs in rows that touch become one box, which keeps the file small. */
static void append_boxes(GString *script, const canvas *c, const guchar *cells, int shade)
{
    double width = c->length / COLUMNS, height = (double)c->layout->ranks / c->rows;
    for (int row = 0; row < c->rows; row++) {
        const guchar *line = cells + (size_t)row * COLUMNS;
        for (int first = 0, end; first < COLUMNS; first = end) {
            for (end = first + 1; end < COLUMNS && line[end] == line[first];)
                end++;
            if (line[first] != shade || (row > 0 && has_run(line - COLUMNS, first, end, shade)))
                continue;
            int rows = 1;
            while (row + rows < c->rows && has_run(line + (size_t)rows * COLUMNS, first, end, shade))
                rows++;
            g_string_append_printf(script, "%g %g %g %g\n", first * width, end * width, row * height,
                                   (row + rows) * height);
        }
    }
}

static bool has_shade(const canvas *c, int shade)
{
    return shade != INSIDE_HOST || c->layout->host_count < c->layout->ranks;
}

static void append_panel(GString *script, const canvas *c, const traced_run *run, bool with_key)
{
    g_autofree guchar *cells = paint_trace(c, run->trace);
    g_autoptr(GString) plots = g_string_new(NULL);
    for (int shade = WAITING; shade < INSIDE_HOST + c->map->level_count; shade++) {
        if (!has_shade(c, shade))
            continue;
        g_string_append_printf(script, "$shade%d << END\n0 0 0 0\n", shade);
        append_boxes(script, c, cells, shade);
        g_string_append(script, "END\n");
        g_autofree char *name = shade == WAITING ? g_strdup("no message") : reach_words(c->map, shade - INSIDE_HOST);
        g_string_append_printf(plots, "%s$shade%d using 1:3:1:2:3:4 with boxxyerror lc rgb '%s' title '%s'",
                               plots->len ? ", " : "plot ", shade,
                               shade == WAITING ? RULE : plot_level_colour(shade - INSIDE_HOST), name);
    }
    g_autofree char *title = plot_shortened(run->name, c->width / LETTER_WIDTH);
    plot_text(g_string_append(script, "set label 1 "), title);
    g_string_append_printf(script, " at graph 0,1 offset 0,0.8\n%s\n%s\n", with_key ? "" : "unset key", plots->str);
}

GString *figure_timelines(const void *of_runs, int width)
{
    const traced_runs *runs = of_runs;
    const level_map *map = runs->at->map;
    canvas c = {map, map->layout, MIN(map->layout->ranks, MOST_ROWS), .width = width - LEFT - RIGHT};
    for (int i = 0; i < runs->count; i++)
        c.length = fmax(c.length, runs->at[i].trace->length);
    if (c.length <= 0)
        return NULL;
    int shades = map->level_count + has_shade(&c, INSIDE_HOST), key_rows = (shades - 1) / (width / KEY_WIDTH) + 1;
    int top = KEY_MARGIN + key_rows * KEY_LINE, pitch = TITLE_HEIGHT + PANEL_HEIGHT + AXIS_HEIGHT;
    int height = top + runs->count * pitch + AXIS_HEIGHT;
    GString *script = plot_new(width, height);
    plot_time_axis(script, c.length, c.width);
    g_string_append_printf(script,
                           "set yrange [%d:0]\nset ytics %d\nset multiplot\n"
                           "set label 2 'ranks, in machine order' at screen %g, graph 0.5 center rotate\n"
                           "set key at screen 0.5,0.995 center top vertical maxrows %d width -7\n",
                           c.layout->ranks, MAX(1, c.layout->ranks / 4), (double)AXIS_TITLE_LEFT / width, key_rows);
    for (int i = 0; i < runs->count; i++) {
        plot_panel(script, width, height, (plot_box){LEFT, top + i * pitch + TITLE_HEIGHT, c.width, PANEL_HEIGHT});
        g_string_append(script, i == runs->count - 1 ? "set xlabel 'simulated time'\n" : "");
        append_panel(script, &c, &runs->at[i], i == 0);
    }
    return g_string_append(script, "unset multiplot\n");
}
