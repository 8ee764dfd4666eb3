#include "report/plot.h"

#include "support/memfile.h"
#include "support/problem.h"
#include "support/units.h"

#include <math.h>
#include <string.h>

GString *plot_new(int width, int height)
{
    GString *script = g_string_new(NULL);
    g_string_printf(script,
                    "set encoding utf8\n"
                    "set terminal svg size %d,%d noenhanced font 'Helvetica,13' background '#ffffff'\n"
                    "set border 3 lc rgb '" FAINT "'\n"
                    "set tics nomirror out scale 0.5,0 textcolor rgb '" INK "'\n"
                    "set key Left reverse samplen 2 spacing 1.15\n"
                    "set style line 99 lc rgb '#e6e9ed' lw 1\n"
                    "set style fill solid noborder\n"
                    "set datafile missing '?'\n",
                    width, height);
    return script;
}

/* Escapes are read only after gnuplot has looked for quotes, backquotes and macros. */
void plot_text(GString *script, const char *text)
{
    /* Gnuplot escapes every other ampersand for XML. */
    g_autoptr(GString) literal = g_string_new(text);
    g_string_replace(literal, "&#x", "&#x26;#x", 0);
    g_string_append_c(script, '"');
    for (const guchar *at = (const guchar *)literal->str; *at; at++)
        if (g_ascii_isalpha(*at) || *at == ' ' || *at > 127)
            g_string_append_c(script, (char)*at);
        else
            g_string_append_printf(script, "\\%03o", g_ascii_iscntrl(*at) ? ' ' : *at);
    g_string_append_c(script, '"');
}

void plot_tic(GString *script, const char *axis, const char *label, double position)
{
    g_autoptr(GString) format = g_string_new(label);
    g_string_replace(format, "%", "%%", 0);
    g_string_append_printf(script, "set %stics add (", axis);
    plot_text(script, format->str);
    g_string_append_printf(script, " %.12g)\n", position);
}

void plot_time_axis(GString *script, const char *axis, double most)
{
    double step = pow(10, floor(log10(most / 2)));
    step *= most / step > 12 ? 5 : most / step > 5 ? 2 : 1;
    g_string_append_printf(script, "set %srange [0:%.12g]\nset %stics ('0' 0)\n", axis, most, axis);
    for (int i = 1; i * step <= most; i++) {
        g_autofree char *label = format_duration(i * step);
        plot_tic(script, axis, label, i * step);
    }
}

const char *plot_colour(int index)
{
    /* Okabe and Ito's palette, with a grey for its black. */
    static const char *const colours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                          "#56b4e9", "#d55e00", "#f0e442", "#999999"};
    return colours[index % G_N_ELEMENTS(colours)];
}

char *plot_draw(GString *script, GError **error)
{
    char *path = memfile_new(script->str, error);
    g_string_free(script, true);
    if (!path)
        return NULL;
    char *argv[] = {"gnuplot", "--default-settings", path, NULL};
    g_autofree char *drawing = NULL, *complaint = NULL;
    g_autoptr(GError) cause = NULL;
    int status;
    bool ran = g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL,
                            &drawing, &complaint, &status, &cause);
    memfile_free(path);
    if (!ran || status != 0) {
        failure(error, "cannot draw a figure: %s%s", ran ? g_strstrip(complaint) : cause->message,
                ran ? "" : "; install gnuplot (Debian's gnuplot-nox)");
        return NULL;
    }
    GString *svg = g_string_new(drawing);
    g_string_replace(svg, "<title>Gnuplot</title>\n<desc>", "<desc>" REPORT_MARK ". ", 1);
    g_string_replace(svg, "font-family=\"Helvetica\"", "font-family=\"Helvetica,Arial,sans-serif\"", 0);
    return g_string_free(svg, false);
}
