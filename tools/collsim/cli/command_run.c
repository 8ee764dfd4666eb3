#include "cli/command.h"
#include "output/arrival_table.h"
#include "output/detail.h"
#include "output/formats.h"
#include "output/model_line.h"
#include "report/paje.h"
#include "study/options.h"
#include "study/run.h"
#include "support/guard.h"
#include "support/problem.h"
#include "support/text_file.h"
#include "support/whole_option.h"

#include <string.h>

static bool examine_points(const study *s, result_list *results, GError **error)
{
    for (guint i = 0; i < s->ranks->len; i++)
        for (guint j = 0; j < s->sizes->len; j++) {
            result *row = study_examine(s, (int)g_array_index(s->ranks, int64_t, i),
                                        g_array_index(s->sizes, int64_t, j), s->algorithms[0], error);
            if (!row)
                return false;
            g_ptr_array_add(results, row);
        }
    return true;
}

static bool check_trace(const study *s, const char *path, GError **error)
{
    if (s->ranks->len > 1 || s->sizes->len > 1)
        return bad_input(error, "--trace records one run; give one rank count and one size");
    if (!*path || *path == '-')
        return bad_input(error, "--trace '%s': give the name of a file, such as run.paje", path);
    return guard_output(path, error);
}

static bool write_trace(const study *s, const result *row, const char *path, GError **error)
{
    g_autoptr(trace) t = trace_take(s, row->ranks, row->bytes, row->algorithm, TRACE_EXACTLY, error);
    g_autofree char *text = t ? paje_text(t) : NULL;
    return text && text_write_file(path, text, error);
}

static void print_runs(const study *s, const result_list *results, output_format format, int listed_rank)
{
    if (format != FORMAT_TABLE) {
        print_results(results, format, stdout);
        return;
    }
    for (guint i = 0; i < results->len; i++) {
        fputs(i ? "\n" : "", stdout);
        print_detail(result_at(results, i), listed_rank, stdout);
    }
    print_arrival_line(&s->arrival, stdout);
    print_model_line(s->costs, stdout);
}

static bool check_all_ok(const result_list *results, GError **error)
{
    for (guint i = results->len; i-- > 0;) {
        const result *row = result_at(results, i);
        if (!result_is_ok(row))
            return failure(error, "%s: %s", row->algorithm, status_names[row->status]);
    }
    return true;
}

static bool run(int argc, char **argv, GError **error)
{
    g_auto(study_options) options = {0};
    g_autofree char *format_name = NULL, *trace_path = NULL;
    int listed_rank = 0;
    const GOptionEntry entries[] = {
        {"algorithm", 0, 0, G_OPTION_ARG_STRING, &options.algorithms, "The one to run", "NAME"},
        whole_option("steps-of", &listed_rank, "The rank whose steps the table lists (default 0)", "RANK"),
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
    g_autoptr(GPtrArray) results = result_list_new();
    if (!study_from_options(&options, &s, error) || (trace_path && !check_trace(&s, trace_path, error)) ||
        !examine_points(&s, results, error))
        return false;

    /* Before the results, whose reader may leave early and so end this process. */
    bool traced = !trace_path || write_trace(&s, result_at(results, 0), trace_path, error);
    print_runs(&s, results, format, listed_rank);
    fflush(stdout);
    return traced && check_all_ok(results, error);
}

const command command_run = {"run", "Run one algorithm on real data, in detail", run};
