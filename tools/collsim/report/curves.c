/* Times and losses against size, on logarithmic axes. */
#include "report/figures.h"
#include "report/plot.h"
#include "support/units.h"

enum { WIDTH = 560, HEIGHT = 400, MOST_TICS = 8 };
enum { WINNER = MOST_REFERENCES, BEST_BUILTIN, FLOOR, CURVES };

typedef struct {
    const overview *overview;
    stretch points;
    bool as_loss;
} chart;

static bool along_ranks(const chart *c) { return c->points.first->ranks != c->points.end[-1].ranks; }
static double x_of(const chart *c, const finding *f) { return along_ranks(c) ? f->ranks : (double)f->bytes; }

/* NULL for the floor. */
static const result *row_of(const finding *f, int curve)
{
    switch (curve) {
    case WINNER:
        return f->verdict.winner;
    case BEST_BUILTIN:
        return f->verdict.best_builtin;
    case FLOOR:
        return NULL;
    default:
        return f->references[curve];
    }
}

/* 0 for what a logarithmic axis cannot show. */
static double y_of(const chart *c, const finding *f, int curve)
{
    const result *row = row_of(f, curve);
    if (x_of(c, f) <= 0 || (curve == BEST_BUILTIN && !c->overview->has_libraries))
        return 0;
    if (c->as_loss)
        return curve == WINNER ? 0 : loss_of_row(f, row);
    return curve == FLOOR ? f->floor_s : time_of_row(row);
}

static void set_x_axis(GString *script, const chart *c)
{
    const finding *first = c->points.first + (x_of(c, c->points.first) <= 0);
    double least = x_of(c, first), most = x_of(c, c->points.end - 1), margin = fmax(1.15, pow(most / least, 0.03));
    g_string_append_printf(script, "set logscale xy\nset xrange [%g:%g]\nset xlabel '%s'\nset xtics ('' %g)\n",
                           least / margin, most * margin, along_ranks(c) ? "ranks" : "bytes per rank", least);
    /* From the right, so that the largest has its label. */
    double next = most;
    for (const finding *f = c->points.end; f-- > first;) {
        if (x_of(c, f) > next)
            continue;
        g_autofree char *label = along_ranks(c) ? g_strdup_printf("%d", f->ranks) : format_size(f->bytes);
        plot_tic(script, "x", label, x_of(c, f));
        next = x_of(c, f) / pow(most / least, 1.0 / MOST_TICS);
    }
}

static void set_y_axis(GString *script, const chart *c, double least, double most)
{
    static const double multiples[] = {1, 2, 5, 1.2, 1.5, 3, 4, 7}; /* a wider range takes fewer */
    double margin = fmax(1.1, pow(most / least, 0.04));
    least = c->as_loss && least >= 1 ? 1 / sqrt(margin) : least / margin;
    most = fmax(most * margin, least * 1.6);
    g_string_append_printf(script, "set yrange [%g:%g]\nset ytics ('' %g)\nset ylabel '%s'\n", least, most, least / 2,
                           c->as_loss                ? "time over that of the winner"
                           : c->overview->on_machine ? "measured time"
                                                     : "simulated time");
    int used = most / least < 6 ? COUNT_OF(multiples) : most / least < 600 ? 3 : 1;
    for (int power = (int)floor(log10(least)); pow(10, power) <= most; power++)
        for (int i = 0; i < used; i++) {
            double y = multiples[i] * pow(10, power);
            g_autofree char *label = c->as_loss ? g_strdup_printf("%g×", y) : format_duration(y);
            plot_tic(script, "y", label, y);
        }
}

static void append_curve(GString *plots, const chart *c, int curve)
{
    static const int marks[MOST_REFERENCES] = {4, 8, 10, 12};
    g_string_append_printf(plots, "%s$curve%d ", plots->len ? ", " : "plot ", curve);
    if (curve == WINNER)
        g_string_append(plots, "with linespoints lw 2.6 pt 7 ps 0.6 lc rgb '" INK "' title 'winner'");
    else if (curve == BEST_BUILTIN)
        g_string_append(plots, "with linespoints lw 1.4 dt (2,3) pt 2 ps 0.5 lc rgb '#d55e00' title 'best built-in'");
    else if (curve == FLOOR)
        g_string_append(plots, "with linespoints lw 1.4 dt (6,4) pt 1 ps 0.4 lc rgb '" FAINT "' title 'floor'");
    else
        g_string_append_printf(plots, "with linespoints lw 1.5 pt %d ps 0.7 lc rgb '%s' title '%s'", marks[curve],
                               plot_colour(curve), c->overview->references[curve].label);
}

static void mark_unchecked(GString *script, const chart *c, int curve)
{
    for (const finding *f = c->points.first; f < c->points.end; f++)
        if (y_of(c, f, curve) > 0 && result_is_unchecked(row_of(f, curve)))
            g_string_append_printf(script, "set label '?' at %.12g,%.12g offset 0.6,0 front font ',11'\n", x_of(c, f),
                                   y_of(c, f, curve));
}

static GString *draw_chart(const chart *c)
{
    GString *script = plot_new(WIDTH, HEIGHT);
    g_autoptr(GString) plots = g_string_new(NULL);
    double least = INFINITY, most = 0;
    for (int curve = 0; curve < CURVES; curve++) {
        bool any = false;
        g_string_append_printf(script, "$curve%d << END\n", curve);
        for (const finding *f = c->points.first; f < c->points.end; f++) {
            double y = y_of(c, f, curve);
            /* An empty line breaks the curve. */
            g_string_append_printf(script, y > 0 ? "%.12g %.12g\n" : "\n", x_of(c, f), y);
            any |= y > 0;
            least = y > 0 ? fmin(least, y) : least;
            most = fmax(most, y);
        }
        g_string_append(script, "END\n");
        mark_unchecked(script, c, curve);
        if (any)
            append_curve(plots, c, curve);
    }
    if (most <= 0) {
        g_string_free(script, true);
        return NULL;
    }
    set_x_axis(script, c);
    set_y_axis(script, c, least, most);
    g_string_append_printf(script,
                           "set grid xtics ytics ls 99\nset tmargin at screen 0.87\nset rmargin 4\n"
                           "set key at screen 0.5,0.99 center top vertical maxrows 2 width %d font ',12'\n%s\n",
                           c->overview->has_libraries ? -3 : 1, plots->str);
    return script;
}

GString *figure_times(const overview *d, stretch points) { return draw_chart(&(chart){d, points, false}); }
GString *figure_losses(const overview *d, stretch points) { return draw_chart(&(chart){d, points, true}); }
