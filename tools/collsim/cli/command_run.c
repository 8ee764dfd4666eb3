#include "cli/command.h"
#include "output/detail.h"
#include "output/formats.h"
#include "report/paje.h"
#include "study/options.h"
#include "study/results.h"
#include "support/problem.h"
#include "support/text.h"

#include <string.h>

static bool examine_points(const study *s, json_t *results, GError **error)
{
    for (guint i = 0; i < s->ranks->len; i++) {
        int ranks = (int)g_array_index(s->ranks, int64_t, i);
        g_autoptr(placement) placed = placement_new(s->machine, &s->placement, ranks, error);
        for (guint j = 0; j < s->sizes->len; j++) {
            json_t *row =
                placed ? study_examine(s, ranks, g_array_index(s->sizes, int64_t, j), s->algorithms[0], error) : NULL;
            if (!row)
                return false;
            detail_by_rank(row, s->machine, placed);
            json_array_append_new(results, row);
        }
    }
    return true;
}

static bool write_trace(const study *s, const json_t *row, const char *path, GError **error)
{
    g_autoptr(trace) t = trace_take(s, (int)row_number(row, "ranks"), (int64_t)row_number(row, "bytes"),
                                    row_text(row, "algorithm"), error);
    g_autofree char *text = t ? paje_text(t) : NULL;
    return text && text_write_file(path, text, error);
}

static bool run(int argc, char **argv, GError **error)
{
    g_auto(study_options) options = {0};
    g_autofree char *format_name = NULL, *trace_path = NULL;
    int listed_rank = 0;
    const GOptionEntry entries[] = {
        {"algorithm", 0, 0, G_OPTION_ARG_STRING, &options.algorithms, "The one to run", "NAME"},
        {"steps-of", 0, 0, G_OPTION_ARG_INT, &listed_rank, "The rank whose steps the table lists (default 0)", "RANK"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, "table (default), csv or json", "NAME"},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &trace_path, "Also write every message there, as a Paje trace", "FILE"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("- run one algorithm on real data, in detail");
    study_options_add(context, &options);
    g_option_context_add_main_entries(context, entries, NULL);
    output_format format;
    g_auto(study) s = {0};
    if (!command_parse(context, &argc, &argv, 0, error) || !parse_output_format(format_name, &format, error))
        return false;
    if (!options.algorithms || strpbrk(options.algorithms, "*?, "))
        return bad_input(error, "give one --algorithm NAME; `collsim list` shows them");
    json_auto_t *results = json_array();
    if (!study_from_options(&options, &s, error))
        return false;
    if (trace_path && (s.ranks->len > 1 || s.sizes->len > 1))
        return bad_input(error, "--trace records one run; give one rank count and one size");
    if (trace_path && (!*trace_path || *trace_path == '-'))
        return bad_input(error, "--trace '%s': give the name of a file, such as run.paje", trace_path);
    if (!examine_points(&s, results, error))
        return false;

    /* Before the results, whose reader may leave early and so end this process. */
    bool traced = !trace_path || write_trace(&s, json_array_get(results, 0), trace_path, error);
    const json_t *failed = NULL;
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *row = json_array_get(results, i);
        failed = row_is(row, "status", "ok") ? failed : row;
        if (format == FORMAT_TABLE) {
            fputs(i ? "\n" : "", stdout);
            print_detail(row, listed_rank, stdout);
        }
    }
    if (format != FORMAT_TABLE)
        print_results(results, format, stdout);
    fflush(stdout);
    if (!traced)
        return false;
    return !failed || failure(error, "%s: %s", row_text(failed, "algorithm"), row_text(failed, "status"));
}

const command command_run = {"run", "Run one algorithm on real data, in detail", run};
