#include "report/study_page.h"

#include "report/sections.h"

static char *title_of(const study *s)
{
    g_autofree char *platform = g_filename_display_basename(machine_path(s->machine));
    char *title = g_strdup_printf("%s on %s", s->variant.collective->name, s->on_machine ? "a real machine" : platform);
    *title = g_ascii_toupper(*title);
    return title;
}

char *write_study_page(overview *view, const point_summary *explained, const char *folder, GError **error)
{
    point_range largest = largest_run(view);
    const level_map *map = overview_map(view, largest.first->ranks, error);
    if (!map)
        return NULL;
    g_auto(explanation) why = {0};
    if (explained)
        explanation_prepare(&why, view, explained);
    view->known_trace = explained && !why.runs[0].error ? why.runs[0].trace : NULL;

    g_autofree char *title = title_of(view->study), *extent = extent_words(map);
    g_auto(page) p = page_begin(title);
    page_add(&p, "<p class=\"aside\">%s. All times are %s.</p>\n", extent, view->on_machine ? "measured" : "simulated");
    advice a = advice_of(view);
    section_advice(&p, &a);
    section_answers(&p, view, largest);
    if (a.route != NO_ANSWER_CHECKED && largest.first->ranks > 1) {
        page_add(&p, "<h2>What the winners send</h2>\n");
        section_patterns(&p, view, largest);
    }
    section_ranking(&p, view);
    if (explained)
        section_why(&p, &why);
    view->known_trace = NULL;
    section_failures(&p, view);
    section_machine(&p, view);
    page_add(&p, "<h2>Repeating the study</h2>\n");
    section_repeating(&p, view);
    page_add(&p, "<h2 id=\"use\">Getting it into a program</h2>\n");
    section_usage(&p, &a);
    section_trust(&p, (const overview *[]){view}, 1);
    return page_write(&p, folder, error);
}
