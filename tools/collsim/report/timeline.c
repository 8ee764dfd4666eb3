/* Timelines: for each rank and moment, how far its farthest message under way goes. */
#include "report/figures.h"
#include "report/plot.h"

#include <string.h>

enum { WIDTH = 1120, PANEL_HEIGHT = 270, KEY_HEIGHT = 44, MOST_ROWS = 128, COLUMNS = 500 };
enum { RETURNED, WAITING, INSIDE_HOST, MOST_REACHES = 5, SHADES = INSIDE_HOST + MOST_REACHES };

/* A message's reach is the height in the layout at which its two hosts meet. */
typedef struct {
    const layout *layout;
    int *height; /* by node */
    int *place;  /* by rank, in the machine's order */
    int rows;
    double length;
} canvas;

static canvas canvas_new(const layout *where, double length)
{
    canvas c = {where, g_new0(int, where->node_count), g_new(int, where->ranks), MIN(where->ranks, MOST_ROWS), length};
    for (int i = 0; i < where->ranks; i++) {
        int rank = where->order[i], height = 0;
        c.place[rank] = i;
        for (int node = where->host[rank]; node != where->top; node = where->nodes[node].parent) {
            int parent = where->nodes[node].parent;
            height += where->nodes[parent].size > where->nodes[node].size;
            c.height[parent] = MAX(c.height[parent], height);
        }
    }
    return c;
}

static void paint(guchar *cells, const canvas *c, int rank, double from, double to, int shade)
{
    guchar *row = cells + (size_t)((int64_t)c->place[rank] * c->rows / c->layout->ranks) * COLUMNS;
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
        paint(cells, c, rank, 0, trace_finish(t, rank), WAITING);
    for (const traced_message *m = t->messages->at; m < t->messages->at + t->messages->count; m++) {
        int reach = c->height[layout_meeting(where, where->host[m->from], where->host[m->to])];
        for (int end = 0; end < 2 && m->received >= 0; end++)
            paint(cells, c, end ? m->to : m->from, m->matched, m->received, INSIDE_HOST + MIN(reach, MOST_REACHES - 1));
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

static char *name_shade(const canvas *c, int shade)
{
    int reach = shade - INSIDE_HOST, largest = 0;
    if (reach <= 0)
        return g_strdup(shade == WAITING ? "no message" : "inside a host");
    if (reach == MIN(c->height[c->layout->top], MOST_REACHES - 1))
        return g_strdup(reach == 1 ? "between hosts" : "between the largest groups");
    for (int node = 0; node < c->layout->node_count; node++)
        largest = MAX(largest, c->height[node] == reach ? c->layout->nodes[node].size : 0);
    return g_strdup_printf("in a group of %d ranks", largest);
}

static const char *colour_of(const canvas *c, int shade)
{
    static const char *const colours[SHADES] = {"", "#e6e9ed", "#8fcdf0", "#0072b2", "#009e73", "#cc79a7", "#e69f00"};
    bool farthest = shade > INSIDE_HOST && shade - INSIDE_HOST == c->height[c->layout->top];
    return colours[farthest ? SHADES - 1 : shade];
}

static void append_panel(GString *script, const canvas *c, const exhibit *run, bool with_key)
{
    g_autofree guchar *cells = paint_trace(c, run->trace);
    g_autoptr(GString) plots = g_string_new(NULL);
    for (int shade = WAITING; shade <= INSIDE_HOST + MIN(c->height[c->layout->top], MOST_REACHES - 1); shade++) {
        if (shade == INSIDE_HOST && c->layout->host_count == c->layout->ranks)
            continue;
        g_string_append_printf(script, "$shade%d << END\n0 0 0 0\n", shade);
        append_boxes(script, c, cells, shade);
        g_string_append(script, "END\n");
        g_autofree char *name = name_shade(c, shade);
        g_string_append_printf(plots, "%s$shade%d using 1:3:1:2:3:4 with boxxyerror lc rgb '%s' title '%s'",
                               plots->len ? ", " : "plot ", shade, colour_of(c, shade), name);
    }
    g_string_append(script, "set label 1 ");
    plot_text(script, run->label);
    g_string_append_printf(script, " at graph 0,1 offset 0,0.8\n%s\n%s\n", with_key ? "" : "unset key", plots->str);
}

GString *figure_timelines(const exhibit *runs, int count)
{
    double length = 0, height = KEY_HEIGHT + count * PANEL_HEIGHT + 20;
    for (int i = 0; i < count; i++)
        length = fmax(length, runs[i].trace->length);
    if (length <= 0)
        return NULL;
    canvas c = canvas_new(runs->trace->bed->layout, length);
    GString *script = plot_new(WIDTH, (int)height);
    plot_time_axis(script, "x", length);
    g_string_append_printf(script,
                           "set yrange [%d:0]\nset ytics %d\nset ylabel 'ranks, in machine order'\n"
                           "set lmargin at screen 0.075\nset rmargin at screen 0.975\nset multiplot\n",
                           c.layout->ranks, MAX(1, c.layout->ranks / 4));
    g_string_append_printf(script, "set key at screen 0.53,0.995 center top vertical maxrows %d width -4\n",
                           c.height[c.layout->top] > 2 ? 2 : 1);
    for (int i = 0; i < count; i++) {
        double top = KEY_HEIGHT + i * PANEL_HEIGHT;
        g_string_append_printf(script, "set tmargin at screen %g\nset bmargin at screen %g\n%s",
                               1 - (top + 26) / height, 1 - (top + PANEL_HEIGHT - 40) / height,
                               i == count - 1 ? "set xlabel 'simulated time'\n" : "");
        append_panel(script, &c, &runs[i], i == 0);
    }
    g_free(c.height);
    g_free(c.place);
    return g_string_append(script, "unset multiplot\n");
}
