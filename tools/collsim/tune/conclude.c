#include "tune/conclude.h"

#include "output/grid.h"
#include "output/words.h"
#include "report/gallery.h"
#include "report/tables.h"
#include "store/files.h"
#include "support/problem.h"
#include "tune/outcome.h"
#include "tune/rule_words.h"
#include "tune/rules_out.h"

static void add_network(page *p, const site *s)
{
    if (s->measured && !s->request->platform) {
        g_autofree char *drawing = network_html(s->measured);
        page_add(p, "<h2>The network that was found</h2>\n");
        g_string_append(p->html, drawing);
    }
    for (guint i = 0; i < s->notes->len; i++)
        page_add(p, "<p class=\"aside\">Note: %s.</p>\n", (const char *)s->notes->pdata[i]);
}

/* A size that the library keeps gains nothing. */
static void add_mean_gain(page *p, const tuning *t)
{
    double logarithms = 0;
    int sizes = 0, replaced = 0;
    for (const band *b = t->job_bands.at; b < t->job_bands.at + t->job_bands.count; b++) {
        sizes += b->tests.count;
        replaced += b->replaces_library ? b->tests.count : 0;
        logarithms += b->replaces_library ? b->tests.count * log(band_gain(b)) : 0;
    }
    if (replaced == 0)
        page_add(p, "<p class=\"advice\">Nothing clearly beats the library on this job, so it keeps every call.</p>\n");
    else
        page_add(p,
                 "<p class=\"advice\">On this job the rules are <b>%.2f× as fast</b> as the library on average. They "
                 "replace it in %d of these %d calls.</p>\n",
                 exp(logarithms / sizes), replaced, sizes);
}

static void add_job(page *p, const tuning *t, const rule_words *words)
{
    outcome_table job = outcome_of_job(t);
    table_of_grid(p,
                  t->site.measured
                      ? "This job, in bytes a rank. Gain is the library's time over ours, and predicted is ours "
                        "in simulation. A rule replaces the library only where it wins by more than the noise."
                      : "This job, in bytes a rank. Gain is the library's time over ours. The library here is "
                        "SMPI's imitation of it.",
                  job.alignment, job.cells, 2);
    page_explain_terms(p);
    if (words->picks->len > 0)
        page_add(p, "<h2>What the winners do</h2>\n");
    page_gallery(p, &(gallery){words->map, .with_words = true, .may_simulate = true}, words->picks);
}

static void add_ending(page *p, const tuning *t)
{
    page_take(p,
              "<h2 id=\"use\">Getting it into a program</h2>\n<p>Run the unchanged program with the drop-in and the "
              "rules:</p>\n<pre>%s</pre>\n",
              outcome_command(t));
    page_explain_terms(p);
    page_add(p, "<h2 id=\"trust\">How far to trust the times</h2>\n<p>%s</p>\n",
             t->site.measured
                 ? "This job's times were measured on its own hosts, with the library and ours taking turns. "
                   "Other jobs' traffic can change them. Rules for other allocations are as sure as the way "
                   "that the table above says they were tested."
                 : "All times are simulated, and only as true as the platform file. A real library may choose "
                   "otherwise than SMPI's imitation. With the machine at hand, end the command with its "
                   "launcher, and it decides.");
}

static char *write_report(const tuning *t, const rule_words *words, GError **error)
{
    g_autofree char *title = outcome_title(t), *for_program = outcome_for_program(t);
    g_auto(page) p = page_begin("Tuned collectives");
    page_add(&p, "<p class=\"aside\">%s. <a href=\"#use\">The command is at the end.</a></p>\n", title);
    add_mean_gain(&p, t);
    if (for_program)
        page_add(&p, "<p class=\"advice\">%s</p>\n", for_program);
    add_job(&p, t, words);
    add_network(&p, &t->site);
    page_take(&p, "<h2>Other allocations</h2>\n<p>%s</p>\n", outcome_of_samples(t));
    outcome_table classes = outcome_of_classes(t);
    table_of_grid(&p, "Gains are the library's time over ours, on sampled allocations of each kind.", classes.alignment,
                  classes.cells, 3);
    add_ending(&p, t);
    return page_write(&p, t->site.request->folder, error);
}

static void print_paragraph(char *text)
{
    if (text)
        printf("%s\n\n", g_strchomp(text));
    g_free(text);
}

static void print_outcome(const tuning *t, const rule_words *words, const char *report)
{
    if (t->site.measured && !t->site.request->platform)
        print_paragraph(network_text(t->site.measured));
    print_paragraph(outcome_title(t));
    outcome_table table = outcome_of_job(t);
    grid g = grid_new(table.alignment);
    g_ptr_array_extend_and_steal(g.cells, table.cells);
    grid_print(&g, stdout);
    print_picks(words->picks, &(known_terms){0}, stdout);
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
    g_auto(rule_words) words = {0};
    g_autofree char *report = rule_words_find(&words, t, error) ? write_report(t, &words, error) : NULL;
    if (!report || !ledger_finish(t->ledger, error))
        return false;
    note_each(t->site.notes);
    print_outcome(t, &words, report);
    return true;
}
