/* The machine and its model. */
#include "output/model_line.h"
#include "platform/write/show.h"
#include "report/sections.h"
#include "report/tables.h"
#include "store/manifest.h"
#include "store/rebuild.h"
#include "support/json_fields.h"

static void add_placement(page *p, const overview *view, const level_map *map)
{
    const study *s = view->study;
    g_autofree int *counts = placement_count_ranks(&map->placement, s->machine);
    int least = map->ranks.groups, most = 0;
    for (int host = 0; host < machine_host_count(s->machine); host++)
        if (counts[host]) {
            least = MIN(least, counts[host]);
            most = MAX(most, counts[host]);
        }
    page_take(p, "<p>The largest run has %s, with ", extent_words(map));
    page_add(p, most > least ? "%d to %d on a host." : "%d on each host.", least, most);
    g_autofree char *skew = arrival_words(&s->arrival);
    if (skew)
        page_add(p, " They arrive apart: %s.</p>\n", skew);
    else
        page_add(p, " All enter the call at one instant, and its time runs until the last returns.</p>\n");
    if (s->on_machine)
        page_add(p, "<p>The platform below only chose the candidates.</p>\n");
    else
        page_take(p, "<p>%s</p>\n", model_line(s->costs));
}

static void add_zones(page *p, const json_t *summary)
{
    g_autofree char *text = summary_zones(summary);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    page_add(p, "<ul>\n");
    for (char **line = lines; *line; line++)
        page_add(p, "<li style=\"margin-left:%dch\">%s\n", (int)strspn(*line, " ") - 2, *line);
    page_add(p, "</ul>\n");
}

static void add_levels(page *p, const json_t *summary)
{
    g_autofree char *caption =
        g_strdup_printf("The levels below the %s, from the top, each with its link upwards.", text_at(summary, "top"));
    table_with_titles(p, caption, "level|>count|bandwidth|latency");
    const json_t *levels = json_object_get(summary, "levels"), *loopback = json_object_get(summary, "loopback");
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        table_row(p, g_strdup(text_at(level, "kind")));
        page_add(p, "<td class=\"n\">%d", (int)integer_at(level, "count"));
        page_take(p, "<td>%s", summary_span(level, "bandwidth"));
        page_take(p, "<td>%s", summary_span(level, "latency"));
    }
    if (loopback) {
        table_row(p, g_strdup("inside a host"));
        page_take(p, "<td><td>%s", summary_figure(loopback, "bandwidth"));
        page_take(p, "<td>%s", summary_figure(loopback, "latency"));
    }
    table_end(p);
}

static void add_settings(page *p, const json_t *summary)
{
    known_terms known = page_fold(p, "SimGrid's settings", false);
    page_add(p, "<ul>\n");
    const char *key;
    json_t *setting;
    json_object_foreach (json_object_get(summary, "model"), key, setting)
        page_add(p, "<li><code>%s</code> is <code>%s</code> (%s)\n", key, text_at(setting, "value"),
                 text_at(setting, "from"));
    page_add(p, "</ul>\n");
    page_end_fold(p, known);
}

void section_machine(page *p, const overview *view)
{
    const level_map *map = overview_map(view, largest_run(view).first->ranks, &p->error);
    json_auto_t *summary = map ? machine_summary(view->study->machine, &p->error) : NULL;
    if (!summary)
        return;
    page_add(p, "<h2>Machine and model</h2>\n");
    add_placement(p, view, map);
    page_add(p, "<div id=\"machine\"><p><code>%s</code> has these zones:</p>\n",
             manifest_origin(store_manifest(view->store)).platform_copy);
    add_zones(p, summary);
    add_levels(p, summary);
    page_add(p, "</div>\n");
    add_settings(p, summary);
}
