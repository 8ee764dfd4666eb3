/* The candidates that failed, where and why. */
#include "collectives/facts.h"
#include "report/sections.h"
#include "support/units.h"

enum { MOST_POINTS_NAMED = 6 };

static void add_whose(page *p, const result *row)
{
    const builtin *of_smpi = builtin_find(&facts_of(row->collective)->builtins, row->algorithm);
    if (of_smpi && of_smpi->traits & SELECTOR)
        page_add(p, " (SMPI's imitation of %s, not the real library)", of_smpi->summary);
    else if (of_smpi)
        page_add(p, " (SMPI's own code)");
}

static void add_failure(page *p, const overview *view, const result_list *group)
{
    const result *first = result_at(group, 0);
    bool everywhere = group->len == (guint)view->count && group->len > 1;
    page_add(p, "<li><code>%s</code>", first->algorithm);
    add_whose(p, first);
    page_add(p, ": <b>%s</b> at %s", status_names[first->status], everywhere ? "every point" : "");
    for (guint i = 0; i < MIN(group->len, MOST_POINTS_NAMED) && !everywhere; i++) {
        g_autofree char *size = format_size(result_at(group, i)->bytes);
        page_add(p, "%s%s on %d ranks", i ? ", " : "", size, result_at(group, i)->ranks);
    }
    if (group->len > MOST_POINTS_NAMED && !everywhere)
        page_add(p, " and %u more", group->len - MOST_POINTS_NAMED);
    page_add(p, ".<small>%s</small>\n", first->reason);
}

void section_failures(page *p, const overview *view)
{
    guint timed = 0, pruned = 0, all = view->rows->len;
    for (guint i = 0; i < all; i++) {
        timed += result_at(view->rows, i)->status == STATUS_OK;
        pruned += result_at(view->rows, i)->status == STATUS_PRUNED;
    }
    page_add(p, "<h2>Candidates that failed</h2>\n<p>Of %u trials, %u ran to their end", all, timed);
    if (!view->on_machine)
        page_add(p, ", %u were dropped once they were shown to be slower,", pruned);
    page_add(p, " and %u failed.</p>\n", all - timed - pruned);
    g_autoptr(GPtrArray) groups = failures_by_kind(view->rows, 0, all);
    if (groups->len == 0)
        return;
    page_add(p, "<ul id=\"failures\">\n");
    for (guint i = 0; i < groups->len; i++)
        add_failure(p, view, groups->pdata[i]);
    page_add(p, "</ul>\n");
    page_explain_terms(p);
}
