#include "cli/command.h"
#include "output/formats.h"
#include "study/options.h"
#include "study/results.h"

static bool collect(json_t *rows, void *results, GError **error)
{
    (void)error;
    json_array_extend(results, rows);
    return true;
}

static bool run(int argc, char **argv, GError **error)
{
    g_auto(study_options) options = {0};
    g_autofree char *format_name = NULL;
    const GOptionEntry entries[] = {
        {"algorithms", 0, 0, G_OPTION_ARG_STRING, &options.algorithms, "Only these names or globs, such as 'smpi:*'",
         "LIST"},
        {"exhaustive", 0, 0, G_OPTION_ARG_NONE, &options.exhaustive, "Run every candidate to its end, and check it",
         NULL},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, "table (default), csv or json", "NAME"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("- rank algorithms by simulated time");
    study_options_add(context, &options);
    g_option_context_add_main_entries(context, entries, NULL);
    output_format format;
    g_auto(study) s = {0};
    if (!command_parse(context, &argc, &argv, 0, error) || !parse_output_format(format_name, &format, error) ||
        !study_from_options(&options, &s, error))
        return false;

    json_auto_t *results = json_array();
    for (guint i = 0; i < s.ranks->len; i++)
        if (!study_run(&s, (int)g_array_index(s.ranks, int64_t, i), (const int64_t *)(void *)s.sizes->data,
                       (int)s.sizes->len, collect, results, error))
            return false;
    rows_sort(results);
    print_results(results, format, stdout);
    return true;
}

const command command_study = {"study", "Rank algorithms by simulated time", run};
