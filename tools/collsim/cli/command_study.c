#include "cli/command.h"
#include "output/formats.h"
#include "store/store.h"
#include "study/results.h"

static bool collect(json_t *rows, void *results, GError **error)
{
    (void)error;
    json_array_extend(results, rows);
    return true;
}

static const int64_t *numbers(const GArray *list) { return (const int64_t *)(void *)list->data; }

static bool study_in_memory(const study_options *options, json_t *results, GError **error)
{
    g_auto(study) s = {0};
    bool going = study_from_options(options, &s, error);
    for (guint i = 0; going && i < s.ranks->len; i++)
        going = study_run(&s, (int)numbers(s.ranks)[i], numbers(s.sizes), (int)s.sizes->len, collect, results, error);
    return going;
}

static bool study_in_directory(const study_options *options, const char *dir, json_t *results, GError **error)
{
    g_autoptr(store) st = store_begin(dir, options, error);
    if (!st)
        return false;
    const study *s = store_study(st);
    for (guint i = 0; i < s->ranks->len; i++) {
        int ranks = (int)numbers(s->ranks)[i];
        if (!store_complete(st, ranks, numbers(s->sizes), (int)s->sizes->len, error))
            return false;
        for (guint j = 0; j < s->sizes->len; j++)
            json_array_extend(results, store_point(st, ranks, numbers(s->sizes)[j]));
    }
    return true;
}

static bool run(int argc, char **argv, GError **error)
{
    g_auto(study_options) options = {0};
    g_autofree char *format_name = NULL, *out = NULL;
    const GOptionEntry entries[] = {
        {"algorithms", 0, 0, G_OPTION_ARG_STRING, &options.algorithms, "Only these names or globs, such as 'smpi:*'",
         "LIST"},
        {"exhaustive", 0, 0, G_OPTION_ARG_NONE, &options.exhaustive, "Run every candidate to its end, and check it",
         NULL},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name, "table (default), csv or json", "NAME"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "Keep each finished point there, and reuse those that it has",
         "DIR"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("- rank algorithms by simulated time");
    study_options_add(context, &options);
    g_option_context_add_main_entries(context, entries, NULL);
    output_format format;
    if (!command_parse(context, &argc, &argv, 0, error) || !parse_output_format(format_name, &format, error))
        return false;

    json_auto_t *results = json_array();
    if (!(out ? study_in_directory(&options, out, results, error) : study_in_memory(&options, results, error)))
        return false;
    rows_sort(results);
    print_results(results, format, stdout);
    return true;
}

const command command_study = {"study", "Rank algorithms by simulated time", run};
