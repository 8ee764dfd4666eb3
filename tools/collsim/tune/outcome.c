#include "tune/outcome.h"

#include "support/drop_in.h"
#include "support/english.h"
#include "support/text.h"
#include "support/units.h"
#include "tune/simulate.h"

#include <math.h>

static outcome_table table_new(const char *alignment, const char *titles)
{
    outcome_table table = {alignment, g_ptr_array_new_with_free_func(g_free)};
    g_auto(GStrv) each = g_strsplit(titles, "|", -1);
    for (char **title = each; *title; title++)
        g_ptr_array_add(table.cells, g_strdup(*title));
    return table;
}

static char *time_cell(double seconds) { return seconds > 0 ? format_duration(seconds) : g_strdup("-"); }
static char *gain_cell(double times) { return times > 0 ? g_strdup_printf("%.2fx", times) : g_strdup("-"); }

static void add_job_row(GPtrArray *cells, const band *b, const band_test *test)
{
    const contest *c = test->contest;
    const entry *ours = contest_find(c, test->pick);
    g_ptr_array_add(cells, g_strdup(c->collective->name));
    g_ptr_array_add(cells, format_size(c->bytes));
    g_ptr_array_add(cells, time_cell(test->measured.library_s));
    g_ptr_array_add(cells, time_cell(test->measured.ours_s));
    g_ptr_array_add(cells, gain_cell(test->measured.times));
    if (c->on_machine)
        g_ptr_array_add(cells, time_cell(ours ? ours->simulated_s : 0));
    g_ptr_array_add(cells, g_strdup(b->replaces_library ? test->pick : LIBRARY_ALGORITHM));
}

outcome_table outcome_of_job(const tuning *t)
{
    outcome_table table = t->site.measured ? table_new("lrrrrrl", "collective|size|library|ours|gain|predicted|rule")
                                           : table_new("lrrrrl", "collective|size|library|ours|gain|rule");
    for (const band *b = t->job_bands.at; b < t->job_bands.at + t->job_bands.count; b++)
        for (int i = 0; i < b->tests.count; i++)
            add_job_row(table.cells, b, &b->tests.at[i]);
    return table;
}

char *outcome_title(const tuning *t)
{
    const allocation *job = tuning_job(t);
    g_autofree char *how = t->site.measured
                               ? g_strdup("as measured")
                               : g_strdup_printf("in simulated time, with %s as the library",
                                                 simulated_library(&t->site, t->goal.calls.at[0].collective));
    return g_strdup_printf("%d ranks on %d host%s, %s", job->slots.count, job->hosts, plural_s(job->hosts), how);
}

/* Over tests of rules that replace the library. */
typedef struct {
    int bands, replacing, tests;
    double logs, least;
} tally;

static void tally_add(tally *sum, const band *b)
{
    sum->bands++;
    sum->replacing += b->replaces_library;
    for (const band_test *test = b->tests.at; b->replaces_library && test < b->tests.at + b->tests.count; test++) {
        sum->least = sum->tests++ ? fmin(sum->least, test->measured.times) : test->measured.times;
        sum->logs += log(test->measured.times);
    }
}

static double tally_mean(const tally *sum) { return sum->tests ? exp(sum->logs / sum->tests) : 0; }

outcome_table outcome_of_classes(const tuning *t)
{
    outcome_table table = table_new("lrllrrr", "collective|ranks|hosts|tested|sizes with a rule|mean gain|least gain");
    const band *last = t->class_bands.at + t->class_bands.count;
    for (const band *first = t->class_bands.at, *b = first; first < last; first = b) {
        tally sum = {0};
        for (; b < last && b->collective == first->collective && same_class(b->of, first->of); b++)
            tally_add(&sum, b);
        g_ptr_array_add(table.cells, g_strdup(first->collective->name));
        g_ptr_array_add(table.cells, g_strdup_printf(first->of.least == first->of.most ? "%d" : "%d to %d",
                                                     first->of.least, first->of.most));
        g_ptr_array_add(table.cells, g_strdup(first->of.on_one_host ? "one" : "several"));
        g_ptr_array_add(table.cells, g_strdup(first->tests.at[0].contest->on_machine ? "on the machine" : "simulated"));
        g_ptr_array_add(table.cells, g_strdup_printf("%d of %d", sum.replacing, sum.bands));
        g_ptr_array_add(table.cells, gain_cell(tally_mean(&sum)));
        g_ptr_array_add(table.cells, gain_cell(sum.least));
    }
    return table;
}

char *outcome_of_samples(const tuning *t)
{
    tally sum = {0};
    for (int i = 0; i < t->class_bands.count; i++)
        tally_add(&sum, &t->class_bands.at[i]);
    guint samples = t->allocations->len - 1;
    if (sum.tests == 0)
        return g_strdup_printf("Other allocations (%u sampled) are left to the library.", samples);
    return g_strdup_printf("Other allocations (%u sampled): rules for %d of %d ranges of ranks and sizes, with a mean "
                           "gain of %.2fx and a least of %.2fx.",
                           samples, sum.replacing, sum.bands, tally_mean(&sum), sum.least);
}

/* A row's time includes waiting for late ranks, which no algorithm saves. So it saves no more than its calls do. */
static double seconds_saved(const tuning *t, const profile_row *row)
{
    const band_list *bands = row->ranks == t->site.slots.job_ranks ? &t->job_bands : &t->class_bands;
    shape_class of = bands == &t->job_bands ? class_of(tuning_job(t)) : class_of_shape(row->ranks, row->hosts);
    const band *b = bands_find(bands, row->collective, of, row->bytes);
    if (!b || !b->replaces_library)
        return 0;
    const band_test *nearest = b->tests.at;
    for (const band_test *test = b->tests.at; test < b->tests.at + b->tests.count; test++)
        if (llabs(test->contest->bytes - row->bytes) < llabs(nearest->contest->bytes - row->bytes))
            nearest = test;
    double scale = fmax((double)row->bytes / (double)MAX(nearest->contest->bytes, 1), 1);
    double calls_a_rank = row->calls * row->ranks / t->goal.profile.ranks;
    double library_s = calls_a_rank * scale * nearest->measured.library_s;
    return fmin(row->seconds, library_s) * (1 - row->served / row->calls) * (1 - 1 / band_gain(b));
}

char *outcome_for_program(const tuning *t)
{
    const program_profile *p = &t->goal.profile;
    double in_collectives = 0, saved = 0;
    if (!t->goal.has_profile)
        return NULL;
    for (const profile_row *row = p->rows.at; row < p->rows.at + p->rows.count; row++) {
        in_collectives += row->seconds;
        saved += seconds_saved(t, row);
    }
    g_autofree char *before = format_duration(p->seconds), *after = format_duration(p->seconds - saved);
    return g_strdup_printf("The program took %s, %.0f%% of it in collectives. With these rules it should take %s: "
                           "%.2fx as fast.",
                           before, 100 * in_collectives / p->seconds, after, p->seconds / (p->seconds - saved));
}

/* The options of `collsim exec` for a job that was only simulated. */
static char *simulated_job(const tuning *t)
{
    const tune_request *r = t->site.request;
    g_autofree char *path = g_build_filename(r->folder, PLATFORM_FILE, NULL), *platform = text_shell_word(path);
    g_autofree char *hostfile = r->placement.hostfile ? text_shell_word(r->placement.hostfile) : NULL;
    g_autofree char *per_host = g_strdup_printf("%d", MAX(r->placement.per_host, 1));
    return g_strdup_printf("--platform %s %s %s -n %d", platform, hostfile ? "--hostfile" : "--per-host",
                           hostfile ? hostfile : per_host, t->site.slots.job_ranks);
}

char *outcome_command(const tuning *t)
{
    const tune_request *r = t->site.request;
    g_autofree char *rules = g_build_filename(r->folder, RULES_FILE, NULL);
    if (r->launcher)
        return drop_in_launch(r->mpi, r->launcher->words, rules);
    g_autofree char *known = r->mpi ? drop_in_command(r->mpi, rules) : NULL, *all = drop_in_commands(rules, "");
    GString *lines = g_string_new(known ? known : g_strchomp(all));
    g_autofree char *job = simulated_job(t);
    if (!tunes_real_machine(r))
        g_string_replace(lines, UNKNOWN_JOB, job, 0);
    return g_string_free(lines, false);
}
