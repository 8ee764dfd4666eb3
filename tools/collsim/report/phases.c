#include "report/phases.h"

#include "report/plot.h"
#include "support/english.h"
#include "support/units.h"

#include <complex.h>

/* Lengths are in hundredths of a picture's side. */
enum { MOST_ON_A_CIRCLE = 12, CENTRE = 50, RADIUS = 42, DOT = 4, HEAD_LENGTH = 8, HEAD_WIDTH = 3 };

/* Clockwise from the left. */
static double complex dot_at(const phase *ph, int member)
{
    return CENTRE + CENTRE * I - RADIUS * cexp(2 * G_PI * I * member / ph->places);
}

static void add_point(page *p, char command, double complex at)
{
    page_add(p, "%c%.1f %.1f", command, creal(at), cimag(at));
}

static void add_head(page *p, double complex from, double complex to)
{
    double complex along = (to - from) / cabs(to - from), tip = to - DOT * along;
    add_point(p, 'M', tip);
    add_point(p, 'L', tip - (HEAD_LENGTH + HEAD_WIDTH * I) * along);
    add_point(p, 'L', tip - (HEAD_LENGTH - HEAD_WIDTH * I) * along);
    page_add(p, "z");
}

static void add_circle(page *p, const phase *ph, const char *colour)
{
    page_add(p, "<path stroke=\"%s\" fill=\"%s\" stroke-width=\"1.3\" d=\"", colour, colour);
    for (int from = 0; from < ph->places; from++)
        for (int to = 0; to < ph->places; to++) {
            if (!ph->sends[from][to] || (ph->sends[to][from] && to < from))
                continue;
            add_point(p, 'M', dot_at(ph, from));
            add_point(p, 'L', dot_at(ph, to));
            if (!ph->sends[to][from])
                add_head(p, dot_at(ph, from), dot_at(ph, to));
        }
    page_add(p, "\"/>");
    for (int member = 0; member < ph->places; member++)
        page_add(p, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" fill=\"currentColor\"/>", creal(dot_at(ph, member)),
                 cimag(dot_at(ph, member)), DOT);
}

static void add_square(page *p, const phase *ph, const char *colour)
{
    page_add(p,
             "<g transform=\"translate(%d %d) scale(%.3f)\"><rect width=\"%d\" height=\"%d\" fill=\"var(--rule)\"/>"
             "<path fill=\"%s\" d=\"",
             CENTRE - RADIUS - DOT, CENTRE - RADIUS - DOT, 2.0 * (RADIUS + DOT) / ph->places, ph->places, ph->places,
             colour);
    for (int from = 0; from < ph->places; from++)
        for (int first = 0, end; first < ph->places; first = end + 1) {
            for (end = first; end < ph->places && ph->sends[from][end];)
                end++;
            if (end > first)
                page_add(p, "M%d %dH%dv1H%dz", first, from, end, first);
        }
    page_add(p, "\"/></g>");
}

static char *caption_of(const phase *ph, const level_map *map)
{
    const named_level *level = &map->levels[ph->level];
    GString *text = g_string_new(NULL);
    append_counted(text, ph->members, level_below(map, ph->level)->name);
    if (level->groups > 1)
        append_counted(g_string_append(text, ph->groups > 1 ? " in each of " : " in "), ph->groups, level->name);
    append_counted(g_string_append(text, ": "), ph->messages, "message");
    g_autofree char *size = format_amount((double)ph->most_bytes);
    g_autoptr(GString) unbroken = g_string_new(size);
    g_string_replace(unbroken, " ", "\u00a0", 0);
    if (ph->most_bytes > 0)
        g_string_append_printf(text, " of %s%s", ph->least_bytes == ph->most_bytes ? "" : "up to ", unbroken->str);
    return g_string_free(text, false);
}

void page_phases(page *p, const call_pattern *pattern, const level_map *map)
{
    page_add(p, "<div class=\"phases\">\n");
    for (const phase *ph = pattern->phases; ph < pattern->phases + pattern->count; ph++) {
        g_autofree char *caption = caption_of(ph, map);
        page_add(p, "<figure><svg viewBox=\"0 0 100 100\" role=\"img\" aria-label=\"%s\">", caption);
        if (ph->members <= MOST_ON_A_CIRCLE)
            add_circle(p, ph, plot_level_colour(ph->level));
        else
            add_square(p, ph, plot_level_colour(ph->level));
        page_add(p, "</svg><figcaption><b>");
        if (ph->first_step == ph->last_step)
            page_add(p, "Step %d", ph->first_step + 1);
        else
            page_add(p, "Steps %d to %d", ph->first_step + 1, ph->last_step + 1);
        page_add(p, "</b><br>%s</figcaption></figure>\n", caption);
    }
    page_add(p, "</div>\n");
}
