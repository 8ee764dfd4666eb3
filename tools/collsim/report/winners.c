/* The map of winners: a cell for each point, coloured by the winner's family. */
#include "report/figures.h"
#include "report/overview.h"
#include "report/plot.h"
#include "support/number_list.h"
#include "support/units.h"

#include <string.h>

/* In pixels. */
enum { LEFT = 70, RIGHT = 14, BOTTOM = 60, ROW_HEIGHT = 44, TALLEST = 720 };
enum { KEY_MARGIN = 14, KEY_WIDTH = 270, KEY_LINE = 22 };
enum { TIC_WIDTH = 62, LABEL_WIDTH = 52, LABEL_HEIGHT = 16, LETTER_WIDTH = 7 };

/* In cells: how far each of two labels is from the middle, and the widest gap at an edge. */
static const double LABEL_SHIFT = 0.19, WIDEST_GAP = 0.1;

/* From a cell's middle to its edge, in cells. It leaves a gap of a pixel. */
static double half_cell(double pixels) { return 0.5 - fmin(WIDEST_GAP, 1 / pixels); }

/* Labels must stay legible on a cell. Colours are paler each time that they repeat. */
static double density_of(int family)
{
    const double first = 0.5, fading = 1.5;
    int repeats = family / PLOT_COLOURS;
    return first / (1 + fading * repeats);
}

static void set_axis(GString *script, const char *axis, const GArray *values, double pitch, int room)
{
    bool sizes = *axis == 'x';
    g_string_append_printf(script, "set %srange [-0.5:%u-0.5]\nset %stics ('' -1) scale 0\nset %slabel '%s'\n", axis,
                           values->len, axis, axis, sizes ? "bytes per rank" : "ranks");
    for (guint i = 0; i < values->len; i += (guint)ceil(room / pitch)) {
        int64_t value = g_array_index(values, int64_t, i);
        g_autofree char *label = sizes ? format_size(value) : g_strdup_printf("%d", (int)value);
        plot_tic(script, axis, label, i);
    }
}

/* The gain, and below it the winner's first parameter, as far as there is room. */
static void label_cell(GString *script, const overview *view, const point_summary *f, guint x, guint y, double width,
                       double height)
{
    const char *name = f->verdict.winner ? f->verdict.winner->algorithm : "", *equals = strchr(name, '=');
    const char *start = equals ? g_strrstr_len(name, equals - name, ":") : NULL;
    g_autofree char *setting = start ? g_strndup(start + 1, strcspn(start + 1, ":")) : NULL;
    bool has_gain = gain_at(f) > 0 && width >= LABEL_WIDTH && height >= LABEL_HEIGHT;
    bool has_setting = setting && (double)strlen(setting) * LETTER_WIDTH < width && height >= ROW_HEIGHT;
    double shift = has_gain && has_setting ? LABEL_SHIFT : 0;
    if (has_gain) {
        g_autofree char *gain = ratio_text(view, f->references[f->best_reference], f->verdict.winner);
        plot_text(g_string_append(script, "set label "), gain);
        g_string_append_printf(script, " at %u,%g center front\n", x, y + shift);
    }
    if (has_setting) {
        g_string_append(script, "set label ");
        plot_text(script, setting);
        g_string_append_printf(script, " at %u,%g center front font ',12'\n", x, y - shift);
    }
}

GString *figure_winners(const void *of_overview, int whole_width)
{
    const overview *view = of_overview;
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(int64_t)), ranks = g_array_copy(sizes);
    g_autoptr(GPtrArray) families = g_ptr_array_new_with_free_func(g_free);
    g_autofree guint *family_at = g_new(guint, view->count); /* by point */
    for (int i = 0; i < view->count; i++) {
        const point_summary *f = &view->points[i];
        numbers_insert(sizes, f->bytes);
        numbers_insert(ranks, f->ranks);
        g_autofree char *family = f->verdict.winner ? family_of(f->verdict.winner) : g_strdup("none checked");
        if (!g_ptr_array_find_with_equal_func(families, family, g_str_equal, &family_at[i])) {
            family_at[i] = families->len;
            g_ptr_array_add(families, g_steal_pointer(&family));
        }
    }
    int key_rows = ((int)families->len - 1) / (whole_width / KEY_WIDTH) + 1, top = KEY_MARGIN + KEY_LINE * key_rows;
    double width = (whole_width - LEFT - RIGHT) / (double)sizes->len,
           height = fmin(ROW_HEIGHT, TALLEST / (double)ranks->len);
    double whole = top + height * ranks->len + BOTTOM;
    GString *script = plot_new(whole_width, (int)whole);
    g_string_append_printf(
        script,
        "unset border\nset lmargin at screen %g\nset rmargin at screen %g\nset tmargin at screen %g\n"
        "set bmargin at screen %g\nset key at screen 0.53,0.99 center top vertical maxrows %d\n",
        (double)LEFT / whole_width, 1 - (double)RIGHT / whole_width, 1 - top / whole, BOTTOM / whole, key_rows);
    set_axis(script, "x", sizes, width, TIC_WIDTH);
    set_axis(script, "y", ranks, height, LABEL_HEIGHT);

    g_autoptr(GString) plots = g_string_new(NULL), labels = g_string_new(NULL);
    for (int index = 0; index < (int)families->len; index++) {
        g_string_append_printf(script, "$won%d << END\n", index);
        for (int i = 0; i < view->count; i++) {
            const point_summary *f = &view->points[i];
            if ((int)family_at[i] != index)
                continue;
            guint x = numbers_insert(sizes, f->bytes), y = numbers_insert(ranks, f->ranks);
            g_string_append_printf(script, "%u %u\n", x, y);
            label_cell(labels, view, f, x, y, width, height);
        }
        g_string_append(script, "END\n");
        g_string_append_printf(
            plots, "%s$won%d using 1:2:(%g):(%g) with boxxyerror fs solid %g noborder lc rgb '%s' title ",
            index ? ", " : "plot ", index, half_cell(width), half_cell(height), density_of(index), plot_colour(index));
        plot_text(plots, families->pdata[index]);
    }
    g_string_append_printf(script, "%s%s\n", labels->str, plots->str);
    return script;
}
