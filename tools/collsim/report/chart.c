#include "report/chart.h"

#include "base/memory.h"
#include "report/plot.h"
#include "support/english.h"
#include "support/units.h"
#include "words/ties.h"

/* In pixels. The key stands above the plot, and each of its entries has a sample of the curve. */
enum { WIDE = 560, PLOT_HEIGHT = 340, NARROW_PLOT_HEIGHT = 290, TIC_ROOM = 70, LETTER_WIDTH = 7 };
enum { KEY_MARGIN = 14, KEY_LINE = 19, KEY_SAMPLE = 56 };
enum { LONGEST_KEY = 36 }; /* letters */

/* An axis goes past its data by this share of their span, and at least by these factors. */
static const double MARGIN_SHARE = 0.04, LEAST_X_MARGIN = 1.15, LEAST_Y_MARGIN = 1.1;
/* Of the top of the y axis over its foot. Wider ones have fewer tics in a decade. */
static const double LEAST_Y_SPAN = 1.6, SPAN_OF_THREE_TICS = 6, SPAN_OF_ONE_TIC = 600;

typedef struct {
    double y;
    bool is_unchecked;
} value;

typedef struct {
    char *label;
    curve_role role;
    int colour;
    VECTOR(value) values;
} curve;

typedef struct {
    double x;
    char *label;
} place_on_axis;

struct chart {
    const char *x_title, *y_title;
    bool of_ratios;
    VECTOR(place_on_axis) places;
    VECTOR(curve) curves;
};

chart *chart_new(const char *x_title, const char *y_title, bool of_ratios)
{
    return g_memdup2(&(chart){x_title, y_title, of_ratios}, sizeof(chart));
}

void chart_free(chart *c)
{
    for (int i = 0; i < c->places.count; i++)
        g_free(c->places.at[i].label);
    for (int i = 0; i < c->curves.count; i++) {
        g_free(c->curves.at[i].label);
        free(c->curves.at[i].values.at);
    }
    free(c->places.at);
    free(c->curves.at);
    g_free(c);
}

void chart_add_place(chart *c, double x, char *label) { APPEND(c->places) = (place_on_axis){x, label}; }

void chart_add_curve(chart *c, const char *label, curve_role role, int colour)
{
    APPEND(c->curves) = (curve){plot_shortened(label, LONGEST_KEY), role, colour};
}

void chart_add_value(chart *c, double y, bool is_unchecked)
{
    curve *last = &c->curves.at[c->curves.count - 1];
    bool has_place = c->places.at[last->values.count].x > 0;
    APPEND(last->values) = (value){has_place ? y : 0, is_unchecked};
}

static bool is_drawn(const curve *line)
{
    bool any = false;
    for (int i = 0; i < line->values.count; i++)
        any |= line->values.at[i].y > 0;
    return any;
}

static void set_x_axis(GString *script, const chart *c, int width)
{
    const place_on_axis *first = c->places.at, *end = first + c->places.count;
    if (first->x <= 0) /* a logarithmic axis has no place for it */
        first++;
    double least = first->x, most = end[-1].x, margin = fmax(LEAST_X_MARGIN, pow(most / least, MARGIN_SHARE));
    g_string_append_printf(script, "set logscale xy\nset xrange [%g:%g]\nset xtics ('' %g)\nset xlabel ",
                           least / margin, most * margin, least);
    plot_text(script, c->x_title);
    g_string_append_c(script, '\n');
    /* From the right, so that the largest has its label. */
    double next = most;
    for (const place_on_axis *at = end; at-- > first;)
        if (at->x <= next) {
            plot_tic(script, "x", at->label, at->x);
            next = at->x / pow(most / least, (double)TIC_ROOM / width);
        }
}

static void set_y_axis(GString *script, const chart *c, double least, double most)
{
    static const double multiples[] = {1, 2, 5, 1.2, 1.5, 3, 4, 7}; /* the first are the last to go */
    double margin = fmax(LEAST_Y_MARGIN, pow(most / least, MARGIN_SHARE));
    least = c->of_ratios && least >= 1 ? 1 / sqrt(margin) : least / margin;
    most = fmax(most * margin, least * LEAST_Y_SPAN);
    g_string_append_printf(script, "set yrange [%g:%g]\nset ytics ('' %g)\nset ylabel '%s'\n", least, most, least / 2,
                           c->y_title);
    int used = most / least < SPAN_OF_THREE_TICS ? COUNT_OF(multiples) : most / least < SPAN_OF_ONE_TIC ? 3 : 1;
    for (int power = (int)floor(log10(least)); pow(10, power) <= most; power++)
        for (int i = 0; i < used; i++) {
            double y = multiples[i] * pow(10, power);
            g_autofree char *label = c->of_ratios ? g_strdup_printf("%g×", y) : format_duration(y);
            plot_tic(script, "y", label, y);
        }
}

/* A broad line lies under the rivals. Their dashes differ in length and their open marks in size, so each shows in the
 * gaps of those above it. */
static void append_look(GString *plots, const curve *line)
{
    static const char *const rivals[] = {"lw 2.6 dt (16,3) pt 4 ps 1.25", "lw 2.2 dt (9,5) pt 6 ps 0.95",
                                         "lw 2 dt (5,8) pt 8 ps 0.8", "lw 2 dt (3,8) pt 12 ps 0.6",
                                         "lw 2.2 dt (2,7) pt 2 ps 0.55"};
    if (line->role == LEADING_CURVE)
        g_string_append(plots, "lw 5 pt 7 ps 0.45 lc rgb '" INK "'");
    else if (line->role == BOUND_CURVE)
        g_string_append(plots, "lw 1.4 dt (6,4) pt 1 ps 0.4 lc rgb '" FAINT "'");
    else
        g_string_append_printf(plots, "%s lc rgb '%s'", rivals[line->colour % COUNT_OF(rivals)],
                               plot_colour(line->colour));
}

static void append_values(GString *script, const chart *c, int index)
{
    const value *values = c->curves.at[index].values.at;
    g_string_append_printf(script, "$curve%d << END\n", index);
    /* An empty line breaks the curve. */
    for (int i = 0; i < c->places.count; i++)
        g_string_append_printf(script, values[i].y > 0 ? "%.12g %.12g\n" : "\n", c->places.at[i].x, values[i].y);
    g_string_append(script, "END\n");
    for (int i = 0; i < c->places.count; i++)
        if (values[i].y > 0 && values[i].is_unchecked)
            g_string_append_printf(script, "set label '?' at %.12g,%.12g offset 1.2,0 front\n", c->places.at[i].x,
                                   values[i].y);
}

static GString *draw_chart(const void *data, int width)
{
    const chart *c = data;
    double least = INFINITY, most = 0;
    long drawn = 0, longest = 0;
    for (const curve *line = c->curves.at; line < c->curves.at + c->curves.count; line++) {
        for (const value *each = line->values.at; each < line->values.at + line->values.count; each++) {
            least = each->y > 0 ? fmin(least, each->y) : least;
            most = fmax(most, each->y);
        }
        drawn += is_drawn(line);
        longest = MAX(longest, g_utf8_strlen(line->label, -1));
    }
    if (most <= 0)
        return NULL;
    long key_columns = MAX(1, width / (KEY_SAMPLE + longest * LETTER_WIDTH)), key_rows = (drawn - 1) / key_columns + 1;
    int top = KEY_MARGIN + (int)key_rows * KEY_LINE, height = top + (width < WIDE ? NARROW_PLOT_HEIGHT : PLOT_HEIGHT);
    GString *script = plot_new(width, height);
    g_autoptr(GString) plots = g_string_new(NULL);
    for (int i = 0; i < c->curves.count; i++) {
        if (!is_drawn(&c->curves.at[i]))
            continue;
        append_values(script, c, i);
        g_string_append_printf(plots, "%s$curve%d with linespoints ", plots->len ? ", " : "plot ", i);
        append_look(plots, &c->curves.at[i]);
        plot_text(g_string_append(plots, " title "), c->curves.at[i].label);
    }
    set_x_axis(script, c, width);
    set_y_axis(script, c, least, most);
    g_string_append_printf(script,
                           "set grid xtics ytics ls 99\nset tmargin at screen %g\nset rmargin 3\n"
                           "set key at screen 0.5,0.995 center top vertical maxrows %ld samplen 3 width %ld "
                           "font ',12'\n%s\n",
                           1 - (double)top / height, key_rows, -longest / 4, plots->str);
    return script;
}

static bool coincide(const curve *a, const curve *b)
{
    bool same = is_drawn(a);
    for (int i = 0; i < a->values.count; i++)
        same &= times_tie(a->values.at[i].y, b->values.at[i].y, false);
    return same;
}

static void append_ties(GString *caption, const chart *c)
{
    g_autofree bool *told = g_new0(bool, c->curves.count);
    for (int first = 0; first < c->curves.count; first++) {
        g_autoptr(GPtrArray) labels = phrase_list_new();
        for (int other = first; other < c->curves.count; other++)
            if (!told[other] && coincide(&c->curves.at[first], &c->curves.at[other])) {
                told[other] = true;
                g_ptr_array_add(labels, g_strdup(c->curves.at[other].label));
            }
        g_autofree char *list = phrase_list_text(labels);
        if (labels->len > 1)
            g_string_append_printf(caption, " The curves of %s coincide.", list);
    }
}

void page_chart(page *p, const chart *c, const char *name, const char *caption)
{
    g_autoptr(GString) whole = g_string_new(caption);
    append_ties(whole, c);
    page_figure(p, &(figure){name, whole->str, draw_chart, c, WIDE});
}
