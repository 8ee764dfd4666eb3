#include "tune/conclude.h"

#include "output/grid.h"
#include "report/page.h"
#include "store/files.h"
#include "support/problem.h"
#include "tune/outcome.h"
#include "tune/rules_out.h"

static void add_table(page *p, outcome_table table)
{
    guint columns = (guint)strlen(table.alignment);
    page_add(p, "<div class=\"scroll\"><table>");
    for (guint i = 0; i < table.cells->len; i++)
        page_add(p, i % columns == 0 ? "\n<tr><%s class=\"%s\">%s" : "<%s class=\"%s\">%s", i < columns ? "th" : "td",
                 table.alignment[i % columns] == 'r' ? "n" : "", (const char *)table.cells->pdata[i]);
    page_end_table(p);
    g_ptr_array_unref(table.cells);
}

static void add_network(page *p, const site *s)
{
    if (s->found && !s->request->platform) {
        g_autofree char *drawing = network_html(s->found);
        page_add(p, "<h2>The network that was found</h2>\n");
        g_string_append(p->html, drawing);
    }
    for (guint i = 0; i < s->notes->len; i++)
        page_add(p, "<p class=\"aside\">Note: %s.</p>\n", (const char *)s->notes->pdata[i]);
}

static char *write_report(const tuning *t, GError **error)
{
    g_autofree char *title = outcome_title(t), *for_program = outcome_for_program(t);
    g_auto(page) p = page_begin("Tuned collectives");
    page_add(&p, "<p class=\"aside\">%s</p>\n", title);
    if (for_program)
        page_add(&p, "<p class=\"advice\">%s</p>\n", for_program);
    page_take(&p, "<p>Run a program with the rules:</p>\n<pre>%s</pre>\n", outcome_command(t));
    add_network(&p, &t->site);
    page_add(&p, "<h2>This job</h2>\n<p>The gain is the library's time over ours. A rule replaces the library only "
                 "where it wins by more than the noise.</p>\n");
    add_table(&p, outcome_of_job(t));
    page_take(&p, "<h2>Other allocations</h2>\n<p>%s</p>\n", outcome_of_samples(t));
    add_table(&p, outcome_of_classes(t));
    return page_write(&p, t->site.request->folder, error);
}

static void print_paragraph(char *text)
{
    if (text)
        printf("%s\n\n", g_strchomp(text));
    g_free(text);
}

static void print_outcome(const tuning *t, const char *report)
{
    if (t->site.found && !t->site.request->platform)
        print_paragraph(network_text(t->site.found));
    print_paragraph(outcome_title(t));
    outcome_table table = outcome_of_job(t);
    grid g = grid_new(table.alignment);
    g_ptr_array_extend_and_steal(g.cells, table.cells);
    grid_print(&g, stdout);
    putchar('\n');
    print_paragraph(outcome_of_samples(t));
    print_paragraph(outcome_for_program(t));
    g_autofree char *line = outcome_command(t);
    g_auto(GStrv) lines = g_strsplit(line, "\n", -1);
    g_autofree char *indented = g_strjoinv("\n    ", lines);
    printf("The report is %s. Run a program with the rules:\n    %s\n", report, indented);
}

/* It frees the text. */
static bool write_output(const tuning *t, const char *name, char *text, GError **error)
{
    g_autofree char *owned = text, *path = g_build_filename(t->site.request->folder, name, NULL);
    return write_whole(path, owned, strlen(owned), REPLACE, error);
}

bool tuning_conclude(const tuning *t, GError **error)
{
    if (!write_output(t, PLATFORM_FILE, machine_upgraded_xml(t->site.machine, t->site.request->folder), error) ||
        !write_output(t, RULES_FILE, tuning_rules_text(t), error))
        return false;
    g_autofree char *report = write_report(t, error);
    if (!report || !ledger_finish(t->books, error))
        return false;
    for (guint i = 0; i < t->site.notes->len; i++)
        note("%s", (const char *)t->site.notes->pdata[i]);
    print_outcome(t, report);
    return true;
}
