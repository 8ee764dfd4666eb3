#include "report/comparison.h"

#include "report/sections.h"
#include "report/side_by_side.h"
#include "report/tables.h"
#include "store/manifest.h"
#include "store/rebuild.h"
#include "support/english.h"

#include <string.h>

/* More would make the page hard to scroll, so they start folded. */
enum { MOST_STUDIES_OPEN = 3 };

static const overview *study_at(const GPtrArray *studies, guint index) { return studies->pdata[index]; }
static const collective *collective_of(const overview *view) { return view->study->variant.collective; }

static gboolean has_collective_of(const void *group, const void *view)
{
    return collective_of(study_at(group, 0)) == collective_of(view);
}

/* An array of arrays of overview. */
static GPtrArray *by_collective(const GPtrArray *studies)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < studies->len; i++) {
        guint group = groups->len;
        if (!g_ptr_array_find_with_equal_func(groups, studies->pdata[i], has_collective_of, &group))
            g_ptr_array_add(groups, g_ptr_array_new());
        g_ptr_array_add(groups->pdata[group], studies->pdata[i]);
    }
    return groups;
}

static void add_side_by_side(page *p, const study_columns *l)
{
    side_by_side_verdict(p, l);
    side_by_side_times(p, l);
    side_by_side_chart(p, l);
    side_by_side_carried(p, l);
}

static void add_collective(page *p, const GPtrArray *studies)
{
    if (studies->len == 1) {
        advice a = advice_of(study_at(studies, 0));
        section_advice(p, &a);
        section_answers(p, a.overview, largest_run(a.overview));
        return;
    }
    g_autoptr(GPtrArray) tables = columns_by_ranks(studies);
    add_side_by_side(p, tables->pdata[0]);
    for (guint i = 1; i < tables->len; i++) {
        const study_columns *l = tables->pdata[i];
        g_autofree char *ranks = counted(g_array_index(l->columns, column, 0).points.first->ranks, "rank");
        g_autofree char *title = g_strconcat("On ", ranks, NULL);
        known_terms known = page_fold(p, title, false);
        add_side_by_side(p, l);
        page_end_fold(p, known);
    }
}

/* Its options and input files that not all the studies share. */
static char *own_options(const GPtrArray *studies, const overview *view)
{
    g_auto(GStrv) words = manifest_arguments(store_manifest(view->store), "");
    GString *own = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        bool shared = true;
        for (guint i = 0; i < studies->len; i++) {
            g_auto(GStrv) others = manifest_arguments(store_manifest(study_at(studies, i)->store), "");
            shared &= g_strv_contains((const char *const *)others, *word);
        }
        if (!shared)
            g_string_append(g_string_append(own, own->len ? " " : ""), *word);
    }
    return g_string_free(own, false);
}

static void add_differences(page *p, const GPtrArray *studies)
{
    page_add(p, "<h2>What differs</h2>\n<ul id=\"differences\">\n");
    for (guint i = 0; i < studies->len; i++) {
        const overview *view = study_at(studies, i);
        const level_map *map = overview_map(view, largest_run(view).first->ranks, &p->error);
        if (!map)
            return;
        g_autofree char *extent = extent_words(map), *options = own_options(studies, view);
        page_add(p, "<li><b>%s</b>: %s, %s.", view->label, extent, view->on_machine ? "measured" : "simulated");
        page_add(p, *options ? "<small><code>%s</code></small>\n" : "%s\n", options);
    }
    page_add(p, "</ul>\n");
}

/* The points on which it is compared with the others of its collective. */
static point_range compared_points(const GPtrArray *studies, const overview *view)
{
    g_autoptr(GPtrArray) group = g_ptr_array_new();
    g_ptr_array_add(group, (overview *)view);
    for (guint i = 0; i < studies->len; i++)
        if (collective_of(study_at(studies, i)) == collective_of(view))
            g_ptr_array_add(group, studies->pdata[i]);
    g_autoptr(GPtrArray) tables = columns_by_ranks(group);
    return g_array_index(((const study_columns *)tables->pdata[0])->columns, column, 0).points;
}

void section_each_study(page *p, const GPtrArray *studies)
{
    page_add(p, "<h2>Each study's winners</h2>\n");
    for (guint i = 0; i < studies->len; i++) {
        const overview *view = study_at(studies, i);
        bool is_open = studies->len <= MOST_STUDIES_OPEN;
        point_range points = compared_points(studies, view);
        g_autofree char *ranks = counted(points.first->ranks, "rank"),
                        *title = g_strconcat(view->label, ", ", ranks, NULL);
        known_terms known = page_fold(p, title, is_open);
        section_answers(p, view, points);
        known = is_open ? p->known : known;
        known_terms known_inside = page_fold(p, "What they send", false);
        section_patterns(p, view, points);
        page_end_fold(p, known_inside);
        page_end_fold(p, known);
    }
    page_add(p, "<h2 id=\"use\">Getting them into a program</h2>\n");
    for (guint i = 0; i < studies->len; i++) {
        advice a = advice_of(study_at(studies, i));
        known_terms known = page_fold(p, a.overview->label, i == 0);
        section_usage(p, &a);
        page_end_fold(p, i == 0 ? p->known : known);
    }
    section_trust(p, (const overview *const *)studies->pdata, (int)studies->len);
}

char *write_comparison(const GPtrArray *studies, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) groups = by_collective(studies);
    g_autofree char *title = g_strdup_printf("%u studies%s%s", studies->len, groups->len == 1 ? " of " : " compared",
                                             groups->len == 1 ? collective_of(study_at(studies, 0))->name : "");
    g_auto(page) p = page_begin(title);
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *group = groups->pdata[i];
        if (groups->len > 1)
            page_add(&p, group->len > 1 ? "<h2>%s</h2>\n" : "<h2>%s, in %s</h2>\n",
                     collective_of(study_at(group, 0))->name, study_at(group, 0)->label);
        add_collective(&p, group);
    }
    add_differences(&p, studies);
    section_each_study(&p, studies);
    return page_write(&p, folder, error);
}
