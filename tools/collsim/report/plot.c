#include "report/plot.h"

#include "support/memfile.h"
#include "support/problem.h"
#include "support/units.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { TIME_TIC_ROOM = 64 };

GString *plot_new(int width, int height)
{
    GString *script = g_string_new(NULL);
    g_string_printf(script,
                    "set encoding utf8\n"
                    "set terminal svg size %d,%d noenhanced font 'Helvetica,13' background '" PAPER "'\n"
                    "set border 3 lc rgb '" FAINT "'\n"
                    "set tics nomirror out scale 0.5,0 textcolor rgb '" INK "'\n"
                    "set key Left reverse samplen 2 spacing 1.15\n"
                    "set style line 99 lc rgb '" RULE "' lw 1\n"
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
        if (g_ascii_isalpha(*at) || *at == ' ' || *at > SCHAR_MAX)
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

char *plot_shortened(const char *text, long letters)
{
    if (g_utf8_strlen(text, -1) <= letters)
        return g_strdup(text);
    g_autofree char *start = g_utf8_substring(text, 0, letters - 1);
    return g_strconcat(start, "…", NULL);
}

void plot_time_axis(GString *script, double most, int width)
{
    double least_step = most * TIME_TIC_ROOM / width, step = pow(10, floor(log10(least_step)));
    /* The next of 2, 5 and 10 times that power. */
    step *= least_step / step > 5 ? 10 : least_step / step > 2 ? 5 : 2;
    g_string_append_printf(script, "set xrange [0:%.12g]\nset xtics ('0' 0)\n", most);
    for (int i = 1; i * step <= most; i++) {
        g_autofree char *label = format_duration(i * step);
        plot_tic(script, "x", label, i * step);
    }
}

void plot_panel(GString *script, int width, int height, plot_box box)
{
    g_string_append_printf(script,
                           "set lmargin at screen %g\nset rmargin at screen %g\n"
                           "set tmargin at screen %g\nset bmargin at screen %g\n",
                           (double)box.left / width, (double)(box.left + box.width) / width,
                           1 - (double)box.top / height, 1 - (double)(box.top + box.height) / height);
}

const char *plot_colour(int index)
{
    /* Okabe and Ito's palette, with a grey for its black. */
    static const char *const colours[PLOT_COLOURS] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                      "#56b4e9", "#d55e00", "#f0e442", "#999999"};
    return colours[index % G_N_ELEMENTS(colours)];
}

const char *plot_level_colour(int level)
{
    static const char *const colours[] = {"#56b4e9", "#009e73", "#e69f00", "#cc79a7", "#d55e00", "#0072b2"};
    return colours[level % G_N_ELEMENTS(colours)];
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

static void replace_matches(char **text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *before = *text;
    *text = g_regex_replace(regex, before, -1, 0, replacement, 0, NULL);
}

/* Each pattern looks ahead for the end of a tag, since the same words may stand in a label. */
#define IN_A_TAG "(?=[^<>]*>)"

char *plot_inline(const char *svg, int number)
{
    static const struct {
        const char *pattern, *replacement;
    } edits[] = {{"^.*?(?=<svg)|<desc>.*?</desc>|<title>.*?</title>", ""},
                 {"(['\"])(black|rgb\\( *27, *31, *36\\))\\1" IN_A_TAG, "'var(--ink)'"},
                 {"(['\"])rgb\\(230, *233, *237\\)\\1" IN_A_TAG, "'var(--rule)'"},
                 {"(['\"])(white|" PAPER "|rgb\\(255, *255, *255\\))\\1" IN_A_TAG, "'var(--paper)'"}};
    char *text = g_strdup(svg);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        replace_matches(&text, edits[i].pattern, edits[i].replacement);
    g_autofree char *own_name = g_strdup_printf("\\1f%d-", number);
    replace_matches(&text, "( id=['\"]|href=['\"]#|url\\(#)" IN_A_TAG, own_name);
    return text;
}
